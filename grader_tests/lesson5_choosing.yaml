within_budget:
  points: 1
  right:
    - |
      def alert_score(truth, calls, budget):
          tn, fp, fn, tp = confusion_matrix(truth, calls).ravel()
          return 0 if fp > budget else tp / (tp + fn)
    - |
      def alert_score(truth, calls, budget):
          return calls[truth].mean() * (calls[~truth].sum() <= budget)
  wrong:
    - {mistake: Budget misread, swap: [<=, <]}
    - {mistake: Precision in place of recall, swap: [recall_score, precision_score]}
    - {mistake: Argument ignored, about: pasted number, code: 'def alert_score(truth, calls, budget): return 0.008'}
  harmless:
    np.nan → 0.0: The question accepts 0.
bridges:
  points: 1
  right:
    - bridge_choice = "A"
    - bridge_choice = "(a) "
  wrong:
    - {mistake: Chose option c, code: bridge_choice = "c"}
    - {mistake: Chose option b, code: bridge_choice = "b"}
