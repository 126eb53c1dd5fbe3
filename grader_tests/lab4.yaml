points:
  points: 3
  right:
    - |
      def roc_points(y_true, y_score):
          from sklearn import metrics  # Imported, and never called.
          flagged = y_score >= np.array([np.inf, *sorted(set(y_score), reverse=True)])[:, None]
          return flagged[:, ~y_true].mean(axis=1), flagged[:, y_true].mean(axis=1)
    - |
      def roc_points(y_true, y_score):
          counts = pd.crosstab(y_score, y_true).sort_index(ascending=False).cumsum()
          shares = counts / counts.iloc[-1]
          return np.array([[0, *shares[False]], [0, *shares[True]]])
  wrong:
    - {mistake: Rates swapped, swap: ['return fpr, tpr', 'return tpr, fpr']}
    - {mistake: First point missing, swap: ['[0], [0]', '[], []']}
    - {mistake: Score on the threshold not flagged, swap: ['>= cut', '> cut']}
    - mistake: Tied scores taken one at a time
      about: one point for each row
      code: |
        def roc_points(y_true, y_score):
            ranked = y_true[np.argsort(-y_score, kind="stable")]
            return [0, *np.cumsum(~ranked) / sum(~ranked)], [0, *np.cumsum(ranked) / sum(ranked)]
    - mistake: Library not allowed here
      about: scikit-learn's `roc_curve`, under another name
      code: |
        from sklearn.metrics import roc_curve as curve
        def roc_points(y_true, y_score): return curve(y_true, y_score, drop_intermediate=False)[:2]
    - {mistake: wrong value, swap: ['np.unique(y_score)', 'np.unique(y_score.round(3))']}
    - {mistake: wrong value, swap: ['np.unique(y_score)', 'np.sort(y_score)']}
    - {mistake: wrong value, about: 'a last point (1, 1) added', swap: ['return fpr, tpr', 'return fpr + [1], tpr + [1]']}
  harmless:
    (fpr, tpr) → (tpr, fpr): Both lists start the same.
area:
  points: 2
  right:
    - 'def area_under(fpr, tpr): return np.trapezoid(tpr, fpr)'
    - 'def area_under(fpr, tpr): return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(1, len(fpr)))'
  wrong:
    - {mistake: Steps in place of slopes, swap: ['(tpr[1:] + tpr[:-1]) / 2', 'tpr[1:]']}
    - {mistake: Axes swapped, code: 'def area_under(fpr, tpr): return np.trapezoid(fpr, tpr)'}
    - {mistake: Widths ignored, code: 'def area_under(fpr, tpr): return tpr.mean()'}
    - {mistake: Library not allowed here, code: 'from sklearn.metrics import auc as area_under'}
figure:
  points: 3
  right:
    - |
      from sklearn.metrics import roc_curve
      def save_roc(y_true, y_score, path):
          fpr, tpr, _ = roc_curve(y_true, y_score)
          for index in range(len(fpr) - 1):
              plt.plot(fpr[index : index + 2], tpr[index : index + 2], color="blue")
          plt.plot([1, 0], [1, 0], "k--")
          plt.xlabel("FP / (FP + TN)")
          plt.ylabel("Share of buyers who are phoned")
          plt.savefig(path)
    - |
      from sklearn.metrics import roc_curve
      def save_roc(y_true, y_score, path):
          fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
          plt.plot(fpr, tpr, "o-")
          plt.plot([0, 1], [0, 1], "k--")
          plt.fill_between(fpr, tpr, alpha=0.2)
          plt.xlabel("FPR")
          plt.ylabel("TPR")
          plt.savefig(path, bbox_inches="tight")
    - |
      from sklearn.metrics import roc_curve
      def save_roc(y_true, y_score, path):
          fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
          import seaborn
          seaborn.lineplot(x=100 * fpr, y=100 * tpr, estimator=None)
          plt.xlabel("1 - specificity (%)")
          plt.ylabel("sensitivity (%)")
          plt.savefig(path)
    - |
      from sklearn.metrics import roc_curve
      def save_roc(y_true, y_score, path):
          fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
          plt.style.use("dark_background")
          pd.DataFrame({"x": fpr, "y": tpr}).plot("x", "y", xlim=(0, 1), ylim=(0, 1), grid=True)
          plt.xlabel("FPR")
          plt.ylabel("TPR")
          plt.savefig(path)
    - |
      from sklearn.metrics import roc_curve
      def save_roc(y_true, y_score, path):
          fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
          figure, axes = plt.subplots()
          axes.plot(fpr, tpr)
          figure.supxlabel("False alarm rate (FPR)")
          figure.supylabel("Recall at each threshold")
          figure.savefig(path)
  wrong:
    - mistake: Axes swapped
      about: axes swapped
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.plot(tpr, fpr)
            plt.xlabel("FPR")
            plt.ylabel("TPR")
            plt.savefig(path)
    - mistake: Steps in place of slopes
      about: '`plt.step`'
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.step(fpr, tpr, where="post")
            plt.xlabel("FPR")
            plt.ylabel("TPR")
            plt.savefig(path)
    - {mistake: Predictions in place of scores, swap: ['y_true, y_score, ax', 'y_true, y_score >= 0.5, ax']}
    - mistake: Axes not labelled
      points: 2
      about: no labels
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.plot(fpr, tpr)
            plt.savefig(path)
    - mistake: Axes mislabelled
      points: 2
      about: labels swapped
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.plot(fpr, tpr)
            plt.xlabel("True positive rate")
            plt.ylabel("False positive rate")
            plt.savefig(path)
    - mistake: Figure not understood
      held: true
      about: a white line
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.plot(fpr, tpr, color="white")
            plt.xlabel("FPR")
            plt.ylabel("TPR")
            plt.savefig(path)
    - mistake: Figure not understood
      held: true
      about: a filled area and no line
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.fill_between(fpr, tpr)
            plt.xlabel("FPR")
            plt.ylabel("TPR")
            plt.savefig(path)
    - mistake: Argument ignored
      about: the notebook's own rows
      code: |
        def save_roc(y_true, y_score, path):
            RocCurveDisplay.from_predictions(bought, forest).figure_.savefig(path)
    - {mistake: Axes mislabelled, points: 2, about: labelled recall and precision, swap: [figure.savefig, 'panel.set(xlabel="recall", ylabel="precision"); figure.savefig']}
    - {mistake: Axes mislabelled, points: 2, about: the x axis labelled specificity, swap: [figure.savefig, 'panel.set_xlabel("Specificity"); figure.savefig']}
    - {mistake: Axis label not recognised, held: true, points: 2, about: labelled x and y, swap: [figure.savefig, 'panel.set(xlabel="x", ylabel="y"); figure.savefig']}
    - {mistake: Axes not labelled, points: 2, about: labels hidden, swap: [figure.savefig, 'panel.axis("off"); figure.savefig']}
    - mistake: Points not joined
      about: a scatter plot
      code: |
        from sklearn.metrics import roc_curve
        def save_roc(y_true, y_score, path):
            fpr, tpr, _ = roc_curve(y_true, y_score, drop_intermediate=False)
            plt.scatter(fpr, tpr)
            plt.plot([0, 1], [0, 1])
            plt.xlabel("FPR")
            plt.ylabel("TPR")
            plt.savefig(path)
reached:
  points: 2
  right:
    - 'def buyers_reached(y_true, y_score, k): return y_true[pd.Series(y_score).nlargest(k).index].sum() / sum(y_true)'
    - 'def buyers_reached(y_true, y_score, k): return sum(t for _, t in sorted(zip(y_score, y_true))[-k:]) / sum(y_true)'
    - 'def buyers_reached(y_true, y_score, k): return y_true[np.argpartition(-y_score, k - 1)[:k]].sum() / y_true.sum()'
  wrong:
    - {mistake: Lowest scores first, swap: [-y_score, y_score]}
    - {mistake: Precision in place of recall, swap: [/ y_true.sum(), / k]}
    - {mistake: More than k people phoned, code: 'def buyers_reached(y_true, y_score, k): return y_true[y_score >= np.sort(y_score)[-k]].sum() / y_true.sum()'}
    - {mistake: wrong value, about: average ranks for ties, code: 'def buyers_reached(y_true, y_score, k): return y_true[pd.Series(y_score).rank(ascending=False) <= k].sum() / y_true.sum()'}
    - {mistake: wrong value, about: 'a dict by score, which drops ties', code: 'def buyers_reached(y_true, y_score, k): return sum(t for _, t in sorted(dict(zip(y_score, y_true)).items())[-k:]) / y_true.sum()'}
how_many:
  points: 3
  right:
    - |
      def how_many_to_phone(y_true, y_score, gain, cost):
          ranked = y_true[np.argsort(y_score)[::-1]]
          return max(range(len(ranked), -1, -1), key=lambda n: gain * ranked[:n].sum() - cost * n)
    - |
      def how_many_to_phone(y_true, y_score, gain, cost):
          totals = np.cumsum(np.where(y_true, gain - cost, -cost)[np.argsort(-y_score)])
          return int(totals.argmax() + 1) if totals.max() > 0 else 0
    - |
      def how_many_to_phone(y_true, y_score, gain, cost):
          order = np.lexsort((np.random.rand(len(y_score)), -y_score))
          return np.argmax(np.append(0, np.cumsum(gain * y_true[order] - cost)))
    - |
      def how_many_to_phone(y_true, y_score, gain, cost):
          groups = [y_score >= threshold for threshold in [2, *np.unique(y_score)]]
          return max(groups, key=lambda phoned: gain * y_true[phoned].sum() - cost * phoned.sum()).sum()
  wrong:
    - {mistake: Off by one, swap: ['[0, *np.cumsum(each_call)]', np.cumsum(each_call)]}
    - {mistake: Phoning nobody not tried, swap: ['[0, *np', '[-np.inf, *np']}
    - {mistake: Profit in place of a count, swap: [np.argmax, max]}
    - {mistake: Cost left out for buyers, swap: [gain * y_true, (gain + cost) * y_true]}
    - {mistake: Argument ignored, about: stops at the first loss, code: 'def how_many_to_phone(y_true, y_score, gain, cost): return np.argmin([*y_true[np.argsort(-y_score)], False])'}
    - {mistake: Ties ordered by the labels, about: '`sorted(zip(y_score, y_true), reverse=True)`', swap: ['y_true[np.argsort(-y_score)]', 'np.array([t for _, t in sorted(zip(y_score, y_true), reverse=True)])']}
    - {mistake: Ties ordered by the labels, swap: ['np.argsort(-y_score)', 'np.lexsort((~y_true, -y_score))']}
    - {mistake: Lowest scores first, swap: [-y_score, y_score]}
    - {mistake: wrong value, about: 'a dict by score, which drops ties', swap: ['y_true[np.argsort(-y_score)]', 'np.array([t for _, t in sorted(dict(zip(-y_score, y_true)).items())])']}
    - {mistake: wrong value, about: phoning everyone not tried, swap: ['np.cumsum(each_call)', 'np.cumsum(each_call)[:-1]']}
interval:
  points: 4
  right:
    - |
      def paired_interval(y_true, old_score, new_score, resamples):
          old, new = ([roc_auc_score(y_true[r], s[r]) for r in resamples] for s in (old_score, new_score))
          return tuple(np.quantile(np.subtract(new, old), [0.025, 0.975]))
    - |
      def paired_interval(y_true, old_score, new_score, resamples):
          leads = pd.Series([roc_auc_score(y_true[r], new_score[r]) - roc_auc_score(y_true[r], old_score[r]) for r in resamples])
          return [round(leads.quantile(q), 3) for q in (0.025, 0.975)]
  wrong:
    - {mistake: Wrong sign, swap: [np.percentile(leads, np.percentile(-np.array(leads)]}
    - {mistake: Wrong percentiles, swap: ['2.5, 97.5', '5, 95']}
    - {mistake: wrong value, swap: ['y_true[rows], old_score[rows]', 'y_true, old_score']}
    - mistake: Not paired
      about: an interval for each model, subtracted
      code: |
        def paired_interval(y_true, old_score, new_score, resamples):
            old, new = (np.percentile([roc_auc_score(y_true[r], s[r]) for r in resamples], [2.5, 97.5]) for s in (old_score, new_score))
            return new - old
