faults:
  points: 3
  right:
    - faults = ("G", "b", "(d)")
    - faults = {"b", "d", "g"}
    - faults = "b, d, g"
  wrong:
    - {mistake: Harmless choice taken for a fault, points: 2, swap: ['"g"', '"f"']}
    - {mistake: Harmless choice taken for a fault, code: 'faults = ["a", "c", "e"]'}
    - {mistake: Wrong form, code: faults = list("abcdefgh")}
  harmless:
    '[''b'', ''d'', ''g''] → [''b'', ''g'', ''d'']': Any order.
    '[''b'', ''d'', ''g''] → [''d'', ''b'', ''g'']': Any order.
features:
  points: 2
  right:
    - 'def features_of(rows): return rows.loc[:, "LB":"Tendency"]'
    - 'def features_of(rows): return rows[sorted(set(rows) - {"state", "checks", "recording"})].reset_index(drop=True)'
  wrong:
    - {mistake: Target leakage, swap: ['"checks", ', '']}
    - {mistake: Id among the features, swap: ['"recording", ', '']}
    - {mistake: Label among the features, swap: [', "state"', '']}
    - {mistake: Measurement dropped, swap: ['"state"', '"state", "UC"']}
    - {mistake: Column added, swap: [rows.drop, rows.reset_index().drop]}
    - {mistake: Rows changed, swap: [rows.drop, rows.drop_duplicates().drop]}
    - {mistake: Rows changed, swap: [rows.drop, rows.sort_index().drop]}
  harmless:
    '[''recording'', ''checks'', ''state''] → [''checks'', ''recording'', ''state'']': Any order.
    '[''recording'', ''checks'', ''state''] → [''recording'', ''state'', ''checks'']': Any order.
split:
  points: 3
  right:
    - |
      def honest_split(rows):
          ids = rows["recording"].unique()
          is_test = rows["recording"].isin(np.random.choice(ids, len(ids) // 4, replace=False))
          return rows[~is_test].reset_index(drop=True), rows[is_test].reset_index(drop=True)
    - |
      from sklearn.model_selection import StratifiedGroupKFold
      def honest_split(rows):
          parts = next(StratifiedGroupKFold(4).split(rows, rows["state"], rows["recording"]))
          return [rows.iloc[part] for part in parts]
    - 'def honest_split(rows): return rows[rows["recording"] % 4 != 0], rows[rows["recording"] % 4 == 0]'
    - 'def honest_split(rows): return rows[rows["recording"] % 3 != 0], rows[rows["recording"] % 3 == 0]'
    - |
      def honest_split(rows):
          test = rows[rows["recording"].isin(rows["recording"].drop_duplicates().sample(frac=0.1))]
          return rows.drop(test.index), test
  wrong:
    - {mistake: Split by row, code: 'def honest_split(rows): return train_test_split(rows, stratify=rows["state"], random_state=0)'}
    - {mistake: Split by row, code: 'def honest_split(rows): return rows[len(rows) // 4 :], rows[: len(rows) // 4]'}
    - {mistake: Wrong size of test set, swap: ['rows.iloc[train], rows.iloc[test]', 'rows.iloc[test], rows.iloc[train]']}
    - {mistake: Rows lost or repeated, swap: ['rows.iloc[train],', 'rows,']}
    - {mistake: Split by row, about: 'sorted by recording, and cut inside one', code: 'def honest_split(rows): return train_test_split(rows.sort_values("recording"), shuffle=False)'}
    - {mistake: Split by row, about: recordings chosen within each state, swap: ['rows["recording"]', 'rows["recording"].astype(str) + rows["state"]']}
    - {mistake: Wrong size of test set, swap: ['0.25', '0.05']}
    - {mistake: Wrong size of test set, swap: ['0.25', '0.6']}
    - {mistake: Wrong form, swap: ['rows.iloc[train],', 'rows.iloc[train].drop(columns="checks"),']}
    - {mistake: Rows lost or repeated, swap: ['    splitter =', "    rows = rows.drop_duplicates()\n    splitter ="], about: duplicate rows dropped}
  harmless:
    0 → 1: Any seed will do.
    drop random_state=0: Any seed will do.
    drop test_size=0.25: A fifth is allowed.
balance:
  points: 2
  right:
    - 'def rebalance(train, test): return train.groupby("state").sample(train["state"].value_counts().min()), test.copy()'
    - |
      def rebalance(train, test):
          most = max(train["state"].value_counts())
          extra = [rows.sample(most - len(rows), replace=True) for _, rows in train.groupby("state")]
          return pd.concat([train, *extra], ignore_index=True), test
    - 'def rebalance(train, test): return train.groupby("state").sample(20), test'
  wrong:
    - {mistake: Test rows changed, swap: ['), test', '), test.groupby("state").sample(largest, replace=True)']}
    - {mistake: Test rows in training, swap: [return train., 'return pd.concat([train, test]).']}
    - {mistake: Classes not balanced, code: 'def rebalance(train, test): return train, test'}
    - {mistake: Training rows changed, about: noise added to the copies, swap: ['random_state=0)', 'random_state=0).assign(LB=lambda rows: rows["LB"] + 0.5)']}
    - mistake: Classes not balanced
      about: assumes that "normal" is the largest class
      code: |
        def rebalance(train, test):
            missing = (train["state"] == "normal").sum() - train["state"].value_counts()
            copies = [rows.sample(max(0, missing[state]), replace=True) for state, rows in train.groupby("state")]
            return pd.concat([train, *copies]), test
  harmless:
    0 → 1: Any seed will do.
    drop random_state=0: Any seed will do.
    train → test: The classes may have any equal size.
    train['state'].value_counts().max → train['state'].value_counts().min: Dropping rows is allowed.
classes:
  points: 3
  right:
    - |
      from sklearn.metrics import classification_report
      def class_table(y_true, y_pred):
          report = classification_report(y_true, y_pred, output_dict=True, zero_division=np.nan)
          return pd.DataFrame(report).T.loc[list(set(y_true))]
    - |
      def class_table(y_true, y_pred):
          right = pd.Series(y_true == y_pred)
          return pd.DataFrame({"support": pd.Series(y_true).value_counts(), "recall": right.groupby(y_true).mean(), "precision": right.groupby(y_pred).mean()})
  wrong:
    - {mistake: 0.0 in place of nan, points: 2, swap: [', zero_division=np.nan', '']}
    - {mistake: wrong value, swap: [index=names, index=pd.unique(y_true)]}
    - mistake: Arguments swapped
      points: 1
      about: precision and recall exchanged
      code: |
        def class_table(y_true, y_pred):
            right = pd.Series(y_true == y_pred)
            return pd.DataFrame({"support": pd.Series(y_true).value_counts(), "precision": right.groupby(y_true).mean(), "recall": right.groupby(y_pred).mean()})
    - {mistake: Precision in place of recall, points: 2, swap: ['recall_score(y_true, y_pred, average=None)', 'precision_score(y_true, y_pred, average=None, zero_division=np.nan)']}
groups:
  points: 3
  right:
    - |
      def group_table(y_true, y_pred, group):
          counts = pd.DataFrame({"positives": y_true, "negatives": ~y_true, "tp": y_true & y_pred, "fp": ~y_true & y_pred}).groupby(group).sum()
          return counts.assign(recall=counts.tp / counts.positives, fpr=counts.fp / counts.negatives)
    - |
      def group_table(y_true, y_pred, group):
          return pd.DataFrame([{"group": g, "positives": y_true[group == g].sum(), "recall": y_pred[(group == g) & y_true].mean(), "fpr": y_pred[(group == g) & ~y_true].mean()} for g in set(group)])
  wrong:
    - {mistake: FPR taken of everyone, points: 2, swap: [well.mean(), well.sum() / (len(well) + len(ill))]}
    - {mistake: 0.0 in place of nan, points: 1, swap: [pd.DataFrame(found).T, pd.DataFrame(found).T.fillna(0)]}
    - {mistake: wrong value, points: 2, swap: [len(ill), ill.sum()]}
