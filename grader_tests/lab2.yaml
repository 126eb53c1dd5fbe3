metrics:
  points: 1
  right:
    - alert_metric, slot_metric = "Recall", "PRECISION"
    - alert_metric = "recall_score"; slot_metric = " precision "
  wrong:
    - {mistake: Metric does not match the question, code: 'alert_metric, slot_metric = "precision", "recall"'}
    - {mistake: Metric does not match the question, points: 0.5, swap: ['"precision"', '"f1"']}
fit:
  points: 3
  right:
    - |
      def validation_calls(numeric, data_fit, target_fit, data_validation):
          return list(housing.make_model(numeric=numeric).fit(data_fit, target_fit).predict(data_validation))
    - |
      def validation_calls(numeric, X, y, new):
          chances = housing.make_model(numeric).fit(X, y).predict_proba(new)[:, 1]
          return pd.Series(chances > 0.5, index=new.index)
  wrong:
    - {mistake: Argument ignored, swap: [predict(data_validation), predict(market.data_test)]}
    - {mistake: Argument ignored, swap: [make_model(numeric), make_model()]}
    - {mistake: Scoring on the wrong rows, swap: [predict(data_validation), predict(data_fit)]}
    - {mistake: Argument ignored, swap: ['fit(data_fit, target_fit)', 'fit(market.data_train, market.target_train)']}
    - {mistake: Probabilities in place of predictions, swap: [predict(data_validation), 'predict_proba(data_validation)[:, 1]']}
scores:
  points: 4
  right:
    - |
      def score_calls(truth, calls):
          tn, fp, fn, tp = confusion_matrix(truth, calls, labels=[False, True]).ravel()
          return dict(calls=tp + fp, precision=tp / (tp + fp), recall=tp / (tp + fn), f1=2 * tp / (2 * tp + fp + fn))
    - |
      def score_calls(truth, calls):
          scores = {"calls": int(sum(calls)), "f1": round(f1_score(truth, calls), 3)}
          scores["precision"], scores["recall"] = precision_score(truth, calls), recall_score(truth, calls)
          if not calls.any():
              scores["precision"] = float("nan")
          if not truth.any():
              scores["recall"] = pd.NA
          return scores
  wrong:
    - {mistake: 0.0 in place of nan, points: 2, swap: [', zero_division=np.nan', '']}
    - {mistake: 1.0 in place of nan, points: 2, swap: [np.nan, '1.0']}
    - {mistake: Precision in place of recall, points: 3, swap: [recall_score, precision_score]}
    - {mistake: Plain mean in place of F1, points: 3, swap: ['f1_score(truth, calls)', '(precision_score(truth, calls) + recall_score(truth, calls)) / 2']}
    - {mistake: Recall in place of precision, points: 3, swap: ['precision_score(truth, calls', 'precision_score(calls, truth']}
    - {mistake: Averaged F1, points: 3, swap: ['f1_score(truth, calls)', 'f1_score(truth, calls, average=''weighted'')']}
    - {mistake: 0.0 in place of nan, points: 3, swap: ['recall_score(truth, calls, zero_division=np.nan)', 'recall_score(truth, calls)']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def score_calls(truth, calls): return dict(calls=1, precision=0.0, recall=0.0, f1=0.0)'}
  harmless:
    f1_score(truth, calls) → f1_score(calls, truth): F1 is symmetric.
report:
  points: 2
  right:
    - |
      def honest_report(truth, calls):
          return classification_report(y_pred=calls, y_true=truth, zero_division=float("nan"), digits=3, target_names=["slow", "fast"])
    - 'def honest_report(t, c): return classification_report(t, c, digits=3, zero_division=np.nan, labels=[True, False])'
    - |
      import functools
      honest_report = functools.partial(classification_report, digits=3, zero_division=np.nan)
  wrong:
    - {mistake: 0.0 in place of nan, swap: [', zero_division=np.nan', '']}
    - {mistake: Default number format, swap: ['digits=3, ', '']}
    - {mistake: Arguments swapped, swap: ['(truth, calls, digits', '(calls, truth, digits']}
    - {mistake: Wrong form, swap: [digits=3, output_dict=True]}
