top_k:
  points: 1
  right:
    - 'def precision_at(y_true, y_score, k): return sum(t for s, t in sorted(zip(y_score, y_true))[-k:]) / k'
    - 'def precision_at(y_true, y_score, k): return y_true[y_score >= np.sort(y_score)[-k]].mean()'
  wrong:
    - {mistake: Lowest scores first, swap: [-y_score, y_score]}
    - {mistake: Recall in place of precision, swap: [.mean(), .sum() / y_true.sum()]}
pairs:
  points: 1
  right:
    - small_auc = 0.875
    - small_auc = 7 / 8
  wrong:
    - {mistake: Tie counted as wrong, code: small_auc = 0.75}
    - {mistake: Tie left out or counted as right, code: small_auc = 1}
meaning:
  points: 1
  right:
    - auc_choice = "C"
    - auc_choice = "(c)"
  wrong:
    - {mistake: Chose option a, code: auc_choice = "a"}
    - {mistake: Chose option b, code: auc_choice = "b"}
