gap:
  points: 1
  right:
    - |
      from sklearn.metrics import recall_score
      def recall_gap(y_true, y_pred, in_group):
          return recall_score(y_true[in_group], y_pred[in_group]) - recall_score(y_true[~in_group], y_pred[~in_group])
    - |
      def recall_gap(y_true, y_pred, in_group):
          found = pd.Series(y_pred[y_true]).groupby(in_group[y_true]).mean()
          return found[True] - found[False]
  wrong:
    - {mistake: Wrong sign, swap: ['return y_pred[y_true & in_group].mean() - y_pred[y_true & ~in_group].mean()', 'return abs(y_pred[y_true & in_group].mean() - y_pred[y_true & ~in_group].mean())']}
selected:
  points: 1
  right:
    - selection_rate = 0.2
    - selection_rate = 40 / 200
  wrong:
    - {mistake: Base rate in place of selection rate, code: selection_rate = 0.25}
    - {mistake: False positives left out, code: selection_rate = 0.15}
criterion:
  points: 1
  right:
    - criterion_choice = "C"
    - criterion_choice = "(c)"
  wrong:
    - {mistake: Chose option a, code: criterion_choice = "a"}
    - {mistake: Chose option b, code: criterion_choice = "b"}
