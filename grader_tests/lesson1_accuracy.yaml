gain:
  points: 1
  right:
    - |
      def gain_over_never(truth, calls):
          return (truth == calls).mean() - (1 - truth.mean())
    - |
      def gain_over_never(truth, calls):
          return round(accuracy_score(truth, calls) - accuracy_score(truth, [False] * len(truth)), 3)
  wrong:
    - {mistake: Wrong baseline, swap: [(~truth), truth]}
    - {mistake: Baseline left out, swap: [' - (~truth).mean()', '']}
    - {mistake: Argument ignored, about: pasted number, code: 'def gain_over_never(truth, calls): return -0.002'}
  harmless:
    accuracy_score(truth, calls) → accuracy_score(calls, truth): Accuracy is symmetric.
fraud:
  points: 1
  right:
    - fraud_choice = "B"
    - fraud_choice = "(b) "
  wrong:
    - {mistake: Chose option a, code: fraud_choice = "a"}
    - {mistake: Chose option c, code: fraud_choice = "c"}
