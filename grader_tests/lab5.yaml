table:
  points: 3
  right:
    - |
      def reliability_table(y_true, y_prob):
          frame = pd.DataFrame({"y": y_true, "p": y_prob, "bin": pd.cut(y_prob, np.linspace(0, 1, 6), include_lowest=True)})
          return frame.groupby("bin", observed=True).agg(loans=("y", "count"), predicted=("p", "mean"), observed=("y", "mean")).reset_index()
    - |
      def reliability_table(y_true, y_prob):
          bins = np.maximum(np.ceil(y_prob * 5), 1)
          return pd.DataFrame([{"loans": sum(bins == b), "predicted": y_prob[bins == b].mean(), "observed": y_true[bins == b].mean()} for b in np.unique(bins)])
  wrong:
    - {mistake: Edge in the wrong bin, swap: ['0.8], y_prob', '0.8], y_prob, side="right"']}
    - {mistake: Probability 0 left out, swap: ['np.searchsorted([0.2, 0.4, 0.6, 0.8], y_prob)', 'pd.cut(y_prob, [0, 0.2, 0.4, 0.6, 0.8, 1], labels=False)']}
    - {mistake: wrong value, points: 2, swap: ['("bad", "mean")', '("bad", "sum")']}
    - {mistake: wrong value, swap: ['0.8], y_prob', '0.8], y_prob.round(2)']}
    - {mistake: wrong value, about: bins from the lowest to the highest probability, swap: ['np.searchsorted([0.2, 0.4, 0.6, 0.8], y_prob)', 'pd.cut(y_prob, 5, labels=False)']}
figure:
  points: 3
  right:
    - |
      from sklearn.calibration import calibration_curve
      def save_reliability(y_true, y_prob, path):
          observed, predicted = calibration_curve(y_true, y_prob)
          plt.scatter(predicted, observed)
          plt.axline((0, 0), slope=1)
          plt.xlabel("Predicted")
          plt.ylabel("Observed")
          plt.savefig(path)
    - |
      from sklearn.calibration import calibration_curve
      def save_reliability(y_true, y_prob, path):
          observed, predicted = calibration_curve(y_true, y_prob, n_bins=5, strategy="uniform")
          figure, (top, bottom) = plt.subplots(2)
          top.plot(predicted, observed, "s-")
          top.set(xlabel="probability", ylabel="share of bad loans")
          bottom.hist(y_prob)
          figure.savefig(path)
    - |
      from sklearn.calibration import calibration_curve
      def save_reliability(y_true, y_prob, path):
          observed, predicted = calibration_curve(y_true, y_prob, n_bins=5, strategy="uniform")
          plt.scatter(predicted, observed, s=200, facecolors="none", edgecolors="black")
          plt.xlabel("Predicted")
          plt.ylabel("Observed")
          plt.savefig(path)
    - |
      def save_reliability(y_true, y_prob, path):
          points = pd.DataFrame({"p": y_prob, "bad": y_true}).groupby(pd.cut(y_prob, np.linspace(0, 1, 6), include_lowest=True), observed=True).mean()
          figure, (top, bottom) = plt.subplots(2, sharex=True)
          top.plot(points["p"], points["bad"], "o-")
          top.set_ylabel("Actual default rate")
          bottom.hist(y_prob)
          bottom.set(xlabel="Predicted share of bad loans", ylabel="Count")
          figure.savefig(path)
  wrong:
    - mistake: Axes swapped
      about: axes swapped
      code: |
        from sklearn.calibration import calibration_curve
        def save_reliability(y_true, y_prob, path):
            observed, predicted = calibration_curve(y_true, y_prob, n_bins=5, strategy="uniform")
            plt.plot(observed, predicted)
            plt.xlabel("Predicted")
            plt.ylabel("Observed")
            plt.savefig(path)
    - {mistake: Other bins, swap: [n_bins=5, n_bins=10]}
    - mistake: Middle of the bin in place of its mean
      about: the middle of each bin
      code: |
        from sklearn.calibration import calibration_curve
        def save_reliability(y_true, y_prob, path):
            observed, predicted = calibration_curve(y_true, y_prob, n_bins=5, strategy="uniform")
            plt.plot(predicted // 0.2 / 5 + 0.1, observed)
            plt.xlabel("Predicted")
            plt.ylabel("Observed")
            plt.savefig(path)
    - mistake: Figure not understood
      held: true
      about: bars
      code: |
        from sklearn.calibration import calibration_curve
        def save_reliability(y_true, y_prob, path):
            observed, predicted = calibration_curve(y_true, y_prob, n_bins=5, strategy="uniform")
            plt.bar(predicted, observed, 0.1)
            plt.xlabel("Predicted")
            plt.ylabel("Observed")
            plt.savefig(path)
    - {mistake: Blank figure saved, swap: ['    figure.savefig(path)', "    plt.close()\n    plt.savefig(path)"]}
    - {mistake: Other bins, swap: ['"uniform"', '"quantile"']}
    - {mistake: Axes mislabelled, points: 2, about: the labels of a ROC curve, swap: [figure.savefig, 'panel.set(xlabel="False positive rate", ylabel="True positive rate"); figure.savefig']}
    - {mistake: Axes mislabelled, points: 2, about: labels swapped, swap: [figure.savefig, 'panel.set(xlabel="share of bad loans", ylabel="mean probability"); figure.savefig']}
    - {mistake: Axis label not recognised, held: true, points: 2, about: labelled x and y, swap: [figure.savefig, 'panel.set(xlabel="x", ylabel="y"); figure.savefig']}
    - mistake: Edge in the wrong bin
      about: '`np.digitize`'
      code: |
        def save_reliability(y_true, y_prob, path):
            points = pd.DataFrame({"predicted": y_prob, "observed": y_true}).groupby(np.digitize(y_prob, [0.2, 0.4, 0.6, 0.8])).mean()
            points.plot.scatter("predicted", "observed").figure.savefig(path)
  harmless:
    drop n_bins=5: It is the default until scikit-learn 1.12.
    drop strategy='uniform': It is the default until scikit-learn 1.12.
threshold:
  points: 2
  right:
    - 'def cost_threshold(fn_cost, fp_cost): return 1 - fn_cost / (fn_cost + fp_cost)'
    - 'def cost_threshold(fn_cost, fp_cost): return round(1 / (1 + fn_cost / fp_cost), 3)'
  wrong:
    - {mistake: Costs swapped, swap: [return fp_cost, return fn_cost]}
    - {mistake: Ratio of the costs, swap: [(fp_cost + fn_cost), fn_cost]}
cost:
  points: 1
  right:
    - 'def total_cost(y_true, y_pred, fn_cost, fp_cost): return fn_cost * sum(y_true > y_pred) + fp_cost * sum(y_true < y_pred)'
    - |
      from sklearn.metrics import confusion_matrix
      def total_cost(y_true, y_pred, fn_cost, fp_cost):
          tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
          return fn * fn_cost + fp * fp_cost
  wrong:
    - {mistake: Costs swapped, swap: ['granted_bad, refused_good =', 'refused_good, granted_bad =']}
refuse:
  points: 4
  right:
    - |
      def refuse(data_fit, y_fit, data_new, fn_cost, fp_cost):
          model = LogisticRegression(class_weight={True: fn_cost, False: fp_cost})
          return list(model.fit(data_fit, y_fit).predict(data_new))
    - |
      from sklearn.metrics import make_scorer
      from sklearn.model_selection import TunedThresholdClassifierCV
      def refuse(data_fit, y_fit, data_new, fn_cost, fp_cost):
          saving = make_scorer(lambda t, p: -(fn_cost * sum(t > p) + fp_cost * sum(t < p)))
          return TunedThresholdClassifierCV(LogisticRegression(), scoring=saving).fit(data_fit, y_fit).predict(data_new)
    - |
      def refuse(data_fit, y_fit, data_new, fn_cost, fp_cost):
          model = LogisticRegression().fit(data_fit, y_fit)
          p = model.predict_proba(data_fit)[:, 1]
          best = min(np.arange(1, 20) / 20, key=lambda t: fn_cost * sum(y_fit & (p < t)) + fp_cost * sum(~y_fit & (p >= t)))
          return model.predict_proba(data_new)[:, 1] >= best
    - |
      from sklearn.model_selection import train_test_split
      def refuse(data_fit, y_fit, data_new, fn_cost, fp_cost):
          data, data_validation, y, y_validation = train_test_split(data_fit, y_fit, test_size=0.25, random_state=78)
          model = LogisticRegression().fit(data, y)
          p = model.predict_proba(data_validation)[:, 1]
          best = min(np.unique(p), key=lambda t: fn_cost * (y_validation & (p < t)).sum() + fp_cost * (~y_validation & (p >= t)).sum())
          return model.predict_proba(data_new)[:, 1] >= best
  wrong:
    - {mistake: Costs ignored, swap: [fp_cost / (fp_cost + fn_cost), '0.5']}
    - {mistake: Costs ignored, swap: [fp_cost / (fp_cost + fn_cost), 1 / 6]}
    - {mistake: Rule does not follow the costs, swap: ['>= fp_cost', '>= fn_cost']}
    - {mistake: Rule does not follow the costs, swap: [LogisticRegression(), 'LogisticRegression(class_weight={True: fn_cost, False: fp_cost})']}
    - {mistake: Wrong positive class, swap: ['[:, 1]', '[:, 0]']}
    - {mistake: Rule does not follow the costs, swap: [(fp_cost + fn_cost), fn_cost]}
    - mistake: Costs ignored
      about: '`class_weight="balanced"` at 0.5'
      code: |
        def refuse(data_fit, y_fit, data_new, fn_cost, fp_cost):
            return LogisticRegression(class_weight="balanced").fit(data_fit, y_fit).predict(data_new)
    - {mistake: Rule does not follow the costs, about: '`class_weight="balanced"` with the threshold from the costs', swap: [LogisticRegression(), 'LogisticRegression(class_weight="balanced")']}
    - {mistake: Rule does not follow the costs, swap: [fp_cost / (fp_cost + fn_cost), 1 / (1 + fn_cost)]}
    - {mistake: Costs ignored, swap: ['predict_proba(data_new)[:, 1]', predict(data_new)]}
    - {mistake: Rule does not follow the risk, about: the decisions sorted by the index, swap: ['predict_proba(data_new)', 'predict_proba(data_new.sort_index())']}
  harmless:
    ? lender.predict_proba(data_new)[:, 1] >= fp_cost / (fp_cost + fn_cost) → lender.predict_proba(data_new)[:, 1] > fp_cost / (fp_cost + fn_cost)
    : On the threshold, both choices cost the same.
carry:
  points: 3
  right:
    - |
      from sklearn.metrics import precision_score
      def precision_elsewhere(y_true, y_pred, prevalence):
          weights = np.where(y_true, prevalence / y_true.mean(), (1 - prevalence) / (1 - y_true.mean()))
          return precision_score(y_true, y_pred, sample_weight=weights, zero_division=np.nan)
    - |
      def precision_elsewhere(y_true, y_pred, prevalence):
          tpr, fpr = y_pred[y_true].mean(), y_pred[~y_true].mean()
          return tpr * prevalence / (tpr * prevalence + fpr * (1 - prevalence))
  wrong:
    - {mistake: Counts in place of rates, swap: [.mean(), .sum()]}
    - {mistake: 0.0 in place of nan, swap: [np.nan, '0']}
    - {mistake: wrong value, swap: [' * (1 - prevalence)', '']}
    - {mistake: Base rate ignored, code: 'def precision_elsewhere(y_true, y_pred, prevalence): return y_true[y_pred].mean()'}
  harmless:
    return np.nan → pass: NumPy's 0 / 0 is nan too.
