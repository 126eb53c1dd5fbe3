positive:
  points: 2
  right:
    - 'def is_positive(target): return ~target.astype(bool)'
    - 'def is_positive(target): return target.map({0: True, 1: False})'
  wrong:
    - {mistake: Wrong positive class, swap: [== 0, == 1]}
    - {mistake: Wrong form, swap: [target == 0, 1 - target]}
    - {mistake: wrong value, about: the index reset, swap: [target == 0, target.reset_index(drop=True) == 0]}
    - {mistake: Argument ignored, swap: [target == 0, cancer.target == 0]}
metric:
  points: 1
  right:
    - screening_metric = "Recall"
    - screening_metric = recall_score.__name__
  wrong:
    - {mistake: Metric does not match the question, swap: [recall, accuracy]}
baselines:
  points: 2
  right:
    - 'def baseline_costs(truth, miss_cost, alarm_cost): return [sum(truth) * miss_cost, (len(truth) - sum(truth)) * alarm_cost]'
    - |
      def baseline_costs(truth, miss_cost, alarm_cost):
          costs = np.array([[0, alarm_cost], [miss_cost, 0]])
          return tuple((confusion_matrix(truth, [flag] * len(truth)) * costs).sum() for flag in (False, True))
  wrong:
    - {mistake: Costs swapped, swap: ['miss_cost * truth.sum(), alarm_cost', 'alarm_cost * truth.sum(), miss_cost']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def baseline_costs(truth, miss_cost, alarm_cost): return 210, 72'}
    - mistake: wrong value
      about: counts taken from `value_counts` by position
      code: |
        def baseline_costs(truth, miss_cost, alarm_cost):
            benign, malignant = truth.value_counts()
            return malignant * miss_cost, benign * alarm_cost
model:
  points: 3
  right:
    - |
      from sklearn.naive_bayes import GaussianNB
      def malignant_scores(data_fit, truth_fit, data_new):
          return list(1 - GaussianNB().fit(data_fit, truth_fit).predict_proba(data_new)[:, 0])
    - |
      def malignant_scores(data_fit, truth_fit, data_new):
          from sklearn.tree import DecisionTreeClassifier
          tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(data_fit[["mean smoothness"]], truth_fit)
          return tree.predict_proba(data_new[["mean smoothness"]])[:, 1]
    - |
      def malignant_scores(data_fit, truth_fit, data_new):
          model = LogisticRegression(class_weight="balanced").fit(data_fit[["mean texture"]], truth_fit)
          return pd.Series(model.predict_proba(data_new[["mean texture"]])[:, 1], index=data_new.index)
  wrong:
    - {mistake: Wrong positive class, swap: ['[:, 1]', '[:, 0]']}
    - {mistake: Predictions in place of probabilities, swap: ['predict_proba(data_new)[:, 1]', predict(data_new)]}
    - {mistake: Scores are not probabilities, swap: ['predict_proba(data_new)[:, 1]', decision_function(data_new)]}
    - {mistake: Scoring on the wrong rows, swap: [predict_proba(data_new), predict_proba(data_fit)]}
    - {mistake: Argument ignored, about: fitted on all 569 rows, swap: ['fit(data_fit, truth_fit)', 'fit(data, cancer.target == 0)']}
    - {mistake: Model does not rank, about: the same score for all, swap: ['screen.predict_proba(data_new)[:, 1]', 'np.full(len(data_new), 0.4)']}
    - mistake: Probabilities all at one end
      about: fitted on scaled rows, and applied to unscaled ones
      code: |
        def malignant_scores(data_fit, truth_fit, data_new):
            model = LogisticRegression().fit(StandardScaler().fit_transform(data_fit), truth_fit)
            return model.predict_proba(data_new.to_numpy())[:, 1]
threshold:
  points: 4
  right:
    - |
      def choose_threshold(study, miss_cost, alarm_cost):
          scores, truth = study["validation_scores"], np.array(study["validation_truth"])
          costs = {t: miss_cost * sum(scores[truth] < t) + alarm_cost * sum(scores[~truth] >= t) for t in scores}
          return max(t for t in costs if costs[t] == min(costs.values()))
    - |
      def choose_threshold(study, miss_cost, alarm_cost):
          grid = np.linspace(0, 1, 1001)
          flagged = study["validation_scores"][None, :] >= grid[:, None]
          truth = study["validation_truth"].values
          costs = (~flagged & truth).sum(1) * miss_cost + (flagged & ~truth).sum(1) * alarm_cost
          return grid[costs.argmin()]
    - |
      def choose_threshold(study, miss_cost, alarm_cost):
          scores, truth = study["validation_scores"], np.array(study["validation_truth"])
          grid = np.linspace(0, 1, 1000)
          costs = [miss_cost * sum(scores[truth] < t) + alarm_cost * sum(scores[~truth] >= t) for t in grid]
          return round(grid[np.argmin(costs)], 3)
  wrong:
    - {mistake: Threshold chosen on the test rows, swap: [validation_, test_]}
    - {mistake: Costs swapped, swap: [miss_cost * (truth & ~flagged).sum() + alarm_cost, alarm_cost * (truth & ~flagged).sum() + miss_cost]}
    - {mistake: Score on the threshold not flagged, swap: ['>=', '>']}
    - {mistake: wrong value, swap: ['np.arange(1, 100) / 100', 'np.arange(1, 10) / 10']}
    - {mistake: wrong value, swap: ['np.arange(1, 100) / 100', '[0.35, 0.55]']}
    - {mistake: Argument ignored, about: pasted number, code: 'def choose_threshold(study, miss_cost, alarm_cost): return 0.2'}
    - {mistake: wrong value, about: the median of the tied thresholds, swap: ['min(np.arange(1, 100) / 100, key=cost_at)', 'np.median([t for t in np.arange(1, 100) / 100 if cost_at(t) == min(map(cost_at, np.arange(1, 100) / 100))])']}
    - mistake: wrong value
      about: a running total, which stops inside a tie
      code: |
        def choose_threshold(study, miss_cost, alarm_cost):
            order = np.argsort(-study["validation_scores"], kind="stable")
            changes = np.where(study["validation_truth"].to_numpy()[order], -miss_cost, alarm_cost)
            return study["validation_scores"][order][changes.cumsum().argmin()]
    - mistake: wrong value
      about: weighs the two rates, and not the counts
      code: |
        from sklearn.metrics import roc_curve
        def choose_threshold(study, miss_cost, alarm_cost):
            fpr, tpr, cuts = roc_curve(study["validation_truth"], study["validation_scores"])
            return cuts[np.argmin(miss_cost * (1 - tpr) + alarm_cost * fpr)]
  harmless:
    1 → 0: It tries one more threshold.
    100 → 101 (2): It tries one more threshold.
final:
  points: 3
  right:
    - |
      def final_score(study, threshold, miss_cost, alarm_cost):
          tn, fp, fn, tp = confusion_matrix(study["test_truth"], study["test_scores"] >= threshold).ravel()
          return dict(cost=fn * miss_cost + fp * alarm_cost, recall=tp / (tp + fn), precision=tp / (tp + fp))
    - |
      def final_score(study, threshold, miss_cost, alarm_cost):
          truth = study["test_truth"]
          flagged = pd.Series(study["test_scores"], index=truth.index).ge(threshold)
          cost = (~flagged[truth]).sum() * miss_cost + flagged[~truth].sum() * alarm_cost
          return pd.Series({"recall": flagged[truth].mean(), "precision": truth[flagged].mean(), "cost": cost})
  wrong:
    - {mistake: Scoring on the wrong rows, swap: [test_, validation_]}
    - {mistake: 0.0 in place of nan, points: 2, swap: [', zero_division=np.nan', '']}
    - {mistake: Costs swapped, points: 2, swap: [miss_cost * (truth & ~flagged).sum() + alarm_cost, alarm_cost * (truth & ~flagged).sum() + miss_cost]}
    - {mistake: Score on the threshold not flagged, swap: ['>=', '>']}
    - {mistake: nan in place of a measured 0.0, points: 2, about: nan whenever there is no true positive, swap: ['precision_score(truth, flagged, zero_division=np.nan)', 'precision_score(truth, flagged) or np.nan']}
figure:
  points: 2
  right:
    - |
      def save_screening(truth, scores, threshold, path):
          ConfusionMatrixDisplay(confusion_matrix(truth, ~(scores < threshold))).plot(cmap="Reds")
          plt.title(f"Threshold {threshold:.2f}")
          plt.savefig(path)
    - |
      def save_screening(truth, scores, threshold, path):
          counts = pd.crosstab(truth, scores >= threshold).to_numpy()
          figure, axes = plt.subplots(figsize=(3, 3))
          axes.imshow(counts, cmap="Wistia")
          for (row, column), count in np.ndenumerate(counts):
              axes.text(column, row, count)
          figure.savefig(path)
  wrong:
    - {mistake: Axes mislabelled, swap: ['["benign", "malignant"]', cancer.target_names]}
    - {mistake: Score on the threshold not flagged, swap: ['>=', '>']}
    - {mistake: Figure not saved, swap: [drawn.figure_.savefig(path), plt.show()]}
  harmless:
    False → True: A colour bar is allowed.
    drop colorbar=False: A colour bar is allowed.
    '''benign'' → ''other''': The question asks for no class names.
    '''malignant'' → ''other''': The question asks for no class names.
    drop display_labels=['benign', 'malignant']: The question asks for no class names.
