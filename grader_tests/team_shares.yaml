normalize:
  points: 2
  right:
    - alert_normalize, slot_normalize = 'true', 'pred'
    - alert_normalize = "True"; slot_normalize = "Pred"
  wrong:
    - {mistake: Wrong normalize, code: 'alert_normalize, slot_normalize = "pred", "true"'}
    - {mistake: Wrong normalize, points: 1, swap: ['"pred"', '"all"']}
shares:
  points: 3
  right:
    - |
      def share_matrices(truth, calls):
          counts = confusion_matrix(truth, calls)
          return counts / counts.sum(axis=1)[:, None], counts / counts.sum(axis=0)
    - |
      import pandas as pd
      def share_matrices(truth, calls):
          return [pd.crosstab(truth, calls, normalize=way).round(3) for way in ("index", "columns")]
  wrong:
    - {mistake: Wrong normalize, swap: ['return for_alert, for_slot', 'return for_slot, for_alert']}
    - {mistake: Totals along the wrong axis, points: 1.5, swap: ['confusion_matrix(truth, calls, normalize="true")', '(m := confusion_matrix(truth, calls)) / m.sum(axis=1)']}
    - {mistake: Transposed matrix, swap: ['(truth, calls, normalize', '(calls, truth, normalize']}
    - {mistake: Wrong normalize, points: 1.5, swap: ['"pred"', '"all"']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def share_matrices(truth, calls): return [[0.996, 0.004], [0.992, 0.008]], [[0.791, 0.667], [0.209, 0.333]]'}
metrics:
  points: 2
  right:
    - 'def team_metrics(truth, calls): return [score(truth, calls, zero_division=np.nan) for score in (recall_score, precision_score)]'
    - |
      def team_metrics(truth, calls):
          alert, slot = recall_score(truth, calls), precision_score(truth, calls)
          return np.array([alert if truth.any() else np.nan, slot if calls.any() else np.nan])
    - 'def team_metrics(truth, calls): return calls[truth.to_numpy()].mean(), truth[calls].mean()'
  wrong:
    - {mistake: 0.0 in place of nan, swap: [', zero_division=np.nan', '']}
    - {mistake: Metrics swapped, swap: ['return alert_value, slot_value', 'return slot_value, alert_value']}
    - {mistake: 1.0 in place of nan, swap: [np.nan, '1']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def team_metrics(truth, calls): return 0.008, 0.333'}
    - {mistake: Recall in place of precision, points: 1, swap: [precision_score, recall_score]}
figure:
  points: 4
  right:
    - |
      def save_team_shares(truth, calls, path):
          figure, (left, right) = plt.subplots(ncols=2, figsize=[10, 4])
          ConfusionMatrixDisplay(confusion_matrix(truth, calls, normalize="pred")).plot(ax=right, values_format="0.3f", cmap="Greens")
          ConfusionMatrixDisplay(confusion_matrix(truth, calls, normalize="true")).plot(ax=left, values_format="0.3f", cmap="Blues")
          left.set_title("Seller Alert (recall)")
          right.set_title("featured slot", loc="left")
          plt.savefig(path)
          plt.close()
    - |
      def save_team_shares(truth, calls, path):
          plt.figure(figsize=(10, 4))
          for place, (team, way) in enumerate({"Seller alert": "true", "Featured slot": "pred"}.items(), 1):
              shares = confusion_matrix(truth, calls, normalize=way)
              plt.subplot(1, 2, place, title=team)
              plt.imshow(shares, cmap="cool")
              for (row, column), value in np.ndenumerate(shares):
                  plt.text(column, row, f"{value:.3f}", family="monospace")
          plt.savefig(path, dpi=60)
  wrong:
    - {mistake: Default number format, points: 3.5, swap: ['values_format=".3f", ', '']}
    - {mistake: Wrong normalize, swap: ['["true", "pred"]', '["pred", "true"]']}
    - {mistake: Wrong figure size, points: 3.5, swap: [', figsize=(10, 4)', '']}
    - {mistake: Blank figure saved, swap: [figure.savefig(path), plt.show(); plt.savefig(path)]}
    - {mistake: Default number format, points: 3.5, swap: ['".3f"', '".3g"']}
    - {mistake: Title missing from the file, points: 3.5, swap: [panel.set_title(team), pass]}
    - {mistake: Argument ignored, swap: ['truth, calls, normalize', 'market.target_test, market.model_calls, normalize']}
    - {mistake: Axes mislabelled, about: labelled precision and recall, swap: [set_title(team), 'set(title=team, xlabel="Precision", ylabel="Recall")']}
  harmless:
    False → True: A colour bar is allowed.
    2 → 3: An empty third panel breaks none of the stated rules.
    18 → 17: Any font is allowed.
    18 → 19: Any font is allowed.
    drop **look: Any font, and a colour bar, are allowed.
empty:
  points: 2
  right:
    - 'def never_sold_for_slot(truth): return [[1 - truth.mean(), 0], [truth.mean(), 0]], float(''nan'')'
    - |
      def never_sold_for_slot(truth):
          calls = [False] * len(truth)
          return confusion_matrix(truth, calls, labels=[False, True], normalize="pred").round(3), precision_score(truth, calls, zero_division=np.nan)
  wrong:
    - {mistake: 0.0 in place of nan, points: 1, swap: [', zero_division=np.nan', '']}
    - {mistake: Wrong normalize, swap: ['"pred"', '"true"']}
    - {mistake: 1.0 in place of nan, points: 1, swap: [np.nan, '1.0']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def never_sold_for_slot(truth): return [[0.79, 0], [0.21, 0]], np.nan'}
    - {about: the empty column left as nan, swap: ['confusion_matrix(truth, no_calls, normalize="pred")', '(m := confusion_matrix(truth, no_calls)) / m.sum(axis=0)']}
  harmless:
    drop dtype=bool: 0.0 equals False.
