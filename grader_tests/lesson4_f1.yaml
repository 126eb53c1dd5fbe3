merge:
  points: 1
  right:
    - |
      def f1_from(precision, recall):
          import statistics
          return statistics.harmonic_mean([precision, recall])
    - 'f1_from = lambda p, r: 2 / (1 / p + 1 / r) if p and r else 0'
  wrong:
    - {mistake: Plain mean in place of F1, swap: [2 * precision * recall / (precision + recall), (precision + recall) / 2]}
    - {mistake: Empty denominator not handled, swap: [== 0, < 0]}
    - {mistake: Argument ignored, about: pasted number, code: 'def f1_from(precision, recall): return 0.016'}
  harmless:
    precision → recall: When either one is 0, so is F1.
    recall → precision: When either one is 0, so is F1.
same_f1:
  points: 1
  right:
    - f1_choice = "B"
    - f1_choice = "(b) "
  wrong:
    - {mistake: Chose option c, code: f1_choice = "c"}
    - {mistake: Chose option a, code: f1_choice = "a"}
