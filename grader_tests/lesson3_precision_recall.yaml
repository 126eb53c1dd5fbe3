both_ratios:
  points: 1
  right:
    - |
      def both_ratios(truth, calls):
          hits = (truth & calls).sum()
          return [hits / calls.sum(), hits / truth.sum()]
    - |
      def both_ratios(truth, calls):
          from sklearn.metrics import precision_recall_fscore_support as scores
          return scores(truth, calls, average="binary", zero_division=np.nan)[:2]
  wrong:
    - {mistake: 0.0 in place of nan, swap: [', zero_division=np.nan', '']}
    - {mistake: 1.0 in place of nan, swap: [np.nan, '1.0']}
    - {mistake: Precision in place of recall, points: 0.5, swap: ['recall_score(truth, calls', 'recall_score(calls, truth']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def both_ratios(truth, calls): return 0.333, 0.008'}
quiet_week:
  points: 1
  right:
    - quiet_choice = "C"
    - quiet_choice = "(c) "
  wrong:
    - {mistake: Chose option b, code: quiet_choice = "b"}
    - {mistake: Chose option a, code: quiet_choice = "a"}
