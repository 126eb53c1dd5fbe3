frame:
  points: 2
  right:
    - |
      def results_frame(neighborhood, truth, model_calls, baseline_calls):
          rows = [
              dict(neighborhood=n, truth=t, model=m, baseline=b, model_right=t == m, baseline_right=t == b)
              for n, t, m, b in zip(neighborhood, truth, model_calls, baseline_calls)
          ]
          return pd.DataFrame(rows)
    - |
      def results_frame(neighborhood, truth, model_calls, baseline_calls):
          print("building the frame")
          return neighborhood.to_frame().assign(
              baseline=baseline_calls, model=model_calls, truth=truth,
              baseline_right=truth.eq(baseline_calls), model_right=truth.eq(model_calls), extra=1,
          )
  wrong:
    - {mistake: Rows misaligned, points: 0.67, swap: [= model_calls, = pd.Series(model_calls)]}
    - {mistake: Only true positives counted as right, points: 1.33, swap: ['results["model"] == results["truth"]', 'results["model"] & results["truth"]']}
    - {mistake: Baseline assumed never to predict positive, points: 1.33, swap: ['results["baseline"] == results["truth"]', ~truth]}
    - {mistake: Nothing returned, swap: [return results, print(results)]}
table:
  points: 3
  right:
    - |
      def neighborhood_table(results):
          rows = {}
          for name in results["neighborhood"].unique():
              own = results[results["neighborhood"] == name]
              rows[name] = {
                  "listings": len(own), "fast_sales": own.truth.sum(), "share_sold": own.truth.mean(),
                  "calls": own.model.sum(), "model_accuracy": (own.model == own.truth).mean(),
                  "baseline_accuracy": (own.baseline == own.truth).mean(),
              }
          return pd.DataFrame(rows).T
    - |
      def neighborhood_table(results):
          groups = results.groupby("neighborhood")
          table = groups.sum().rename(columns={"truth": "fast_sales", "model": "calls"})
          table["listings"] = groups.size()
          table["share_sold"] = table["fast_sales"] / table["listings"]
          for rule in ["model", "baseline"]:
              table[rule + "_accuracy"] = table[rule + "_right"] / table["listings"]
          return table.sort_values("share_sold").round(3).reset_index()
  wrong:
    - {mistake: Rows counted in place of True values, points: 2.5, swap: ['("model", "sum")', '("model", "count")']}
    - {mistake: wrong value, points: 2.5, swap: ['("model_right", "mean")', '("model", "mean")']}
    - {mistake: Wrong form, points: 2.5, swap: [share_sold=, share=]}
    - mistake: Argument ignored
      about: pasted numbers
      code: |
        def neighborhood_table(results):
            return pd.DataFrame(
                {"listings": [121, 75], "fast_sales": [29, 13], "share_sold": [0.24, 0.173], "calls": [1, 1],
                 "model_accuracy": [0.752, 0.813], "baseline_accuracy": [0.76, 0.827]},
                index=["Downtown", "Eastgate"],
            )
    - {mistake: Baseline assumed never to predict positive, points: 2.5, about: '`1 - share_sold` for the baseline', swap: ['("baseline_right", "mean")', '("truth", lambda truth: 1 - truth.mean())']}
matrix:
  points: 2
  right:
    - |
      def neighborhood_matrix(results, name):
          own = results.query("neighborhood == @name")
          return [[int(((own.truth == t) & (own.model == m)).sum()) for m in (False, True)] for t in (False, True)]
    - |
      def neighborhood_matrix(results, name):
          own = results.groupby("neighborhood").get_group(name)
          both = [False, True]
          return pd.crosstab(own["truth"], own["model"]).reindex(index=both, columns=both, fill_value=0)
  wrong:
    - {mistake: Transposed matrix, swap: ['local["truth"], local["model"]', 'local["model"], local["truth"]']}
    - {mistake: Matrix shrinks when a class is absent, swap: [', labels=[False, True]', '']}
    - {mistake: Reversed labels, swap: ['[False, True]', '[True, False]']}
    - {mistake: Scoring on the wrong rows, swap: ['results[results["neighborhood"] == name]', results]}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def neighborhood_matrix(results, name): return [[91, 1], [29, 0]]'}
cells:
  points: 2
  right:
    - |
      def name_cells(matrix):
          named = dict(zip(["tn", "fp", "fn", "tp"], matrix.flatten().tolist()))
          return named | {"accuracy": round(np.trace(matrix) / np.sum(matrix), 3)}
    - |
      def name_cells(m):
          (tn, fp), (fn, tp) = m
          return pd.Series({"TP": tp, "TN": tn, "FP": fp, "FN": fn, "Accuracy": 1 - (fp + fn) / m.sum()})
  wrong:
    - {mistake: False positives and false negatives swapped, points: 1.2, swap: ['tn, fp, fn, tp =', 'tn, fn, fp, tp =']}
    - {mistake: Reversed labels, points: 0.4, swap: ['tn, fp, fn, tp =', 'tp, fn, fp, tn =']}
    - {mistake: Accuracy from one cell, points: 1.6, swap: [(tn + tp), tp]}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def name_cells(matrix): return dict(tn=91, fp=1, fn=29, tp=0, accuracy=0.752)'}
    - {mistake: Argument ignored, about: the example's numbers pasted, code: 'def name_cells(matrix): return dict(tn=4, fp=1, fn=3, tp=2, accuracy=0.6)'}
    - {mistake: Wrong cell of the diagonal, points: 1.6, swap: ['"tp": tp', '"tp": tn']}
figure:
  points: 3
  right:
    - |
      def save_confusion(truth, calls, title, path):
          ConfusionMatrixDisplay.from_predictions(truth, calls, cmap="Oranges", display_labels=["slow", "fast"])
          plt.title(f"Confusion matrix: {title}", family="serif")
          plt.savefig(path, dpi=72)
          plt.show()
    - |
      def save_confusion(truth, calls, title, path):
          counts = confusion_matrix(truth, calls)
          plt.matshow(counts, cmap="Pastel1")
          for column in (1, 0):
              for row in (0, 1):
                  plt.annotate(f"{counts[row, column]} listings", (column, row), ha="center")
          plt.suptitle(title)
          plt.savefig(path)
          plt.close()
    - |
      import seaborn as sns
      def save_confusion(truth, calls, title, path):
          counts = confusion_matrix(truth, calls)
          names = np.array([["TN", "FP"], ["FN", "TP"]])
          notes = [[f"{names[r, c]}\n{counts[r, c] / counts.sum():.1%}\n({counts[r, c]})" for c in (0, 1)] for r in (0, 1)]
          sns.heatmap(counts, annot=notes, fmt="", xticklabels=["not fast", "fast"], yticklabels=["not fast", "fast"])
          plt.title(title)
          plt.savefig(path)
    - |
      def save_confusion(truth, calls, title, path):
          figure, axes = plt.subplots()
          axes.axis("off")
          axes.table(confusion_matrix(truth, calls), rowLabels=["True 0", "True 1"], colLabels=["Predicted 0", "Predicted 1"], loc="center")
          axes.set_title(title)
          figure.savefig(path, bbox_inches="tight")
    - |
      def save_confusion(truth, calls, title, path):
          counts = confusion_matrix(truth, calls)
          figure = plt.figure(figsize=(12, 4))
          left, right = figure.subfigures(1, 2)
          left.suptitle(title)
          axes = left.subplots()
          axes.imshow(counts, cmap="Wistia")
          for (row, column), count in np.ndenumerate(counts):
              axes.text(column, row - 0.2, f"{count / counts.sum():.2f}", ha="center")
              axes.text(column, row + 0.2, f"n = {count}", ha="center")
          bars, shares = right.subplots(1, 2)
          bars.bar_label(bars.bar(["tn", "fp", "fn", "tp"], counts.ravel()))
          ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="true", ax=shares)
          figure.savefig(path)
    - |
      import seaborn as sns
      def save_confusion(truth, calls, title, path):
          sns.heatmap(pd.crosstab(truth, calls), annot=True, fmt="d").set_title(title)
          plt.savefig(path)
  wrong:
    - {mistake: Blank figure saved, swap: [figure.savefig(path), plt.show(); plt.savefig(path)]}
    - {mistake: Transposed matrix, swap: ['(truth, calls, colorbar', '(calls, truth, colorbar']}
    - {mistake: Figure not saved, swap: [figure.savefig(path), plt.show()]}
    - {mistake: Title missing from the file, points: 2, about: title set after saving, swap: ["panel.set_title(title)\n    figure.savefig(path)", "figure.savefig(path)\n    panel.set_title(title)"]}
    - {mistake: Reversed labels, swap: [colorbar=False, 'labels=[True, False]']}
    - {mistake: Axes mislabelled, swap: [colorbar=False, 'display_labels=[''fast'', ''slow'']']}
    - {mistake: Shares in place of counts, swap: [colorbar=False, normalize='true']}
    - {mistake: Blank figure saved, about: cell text added after saving, swap: ["colorbar=False, ax=panel)\n    panel.set_title(title)\n    figure.savefig(path)", "include_values=False, ax=panel)\n    panel.set_title(title)\n    figure.savefig(path)\n    ConfusionMatrixDisplay.from_predictions(truth, calls, ax=panel)"]}
    - {mistake: Figure not understood, held: true, about: file changed after saving, swap: [figure.savefig(path), 'figure.savefig(path); plt.imsave(path, plt.imread(path)[::-1])']}
    - {mistake: Blank figure saved, about: an older figure saved in its place, swap: [figure.savefig(path), plt.figure().savefig(path)]}
    - {mistake: Blank figure saved, about: white text on white cells, swap: [colorbar=False, 'cmap=plt.matplotlib.colors.ListedColormap([''white''])']}
    - {mistake: Argument ignored, about: pasted numbers, swap: ['.from_predictions(truth, calls, ', '(np.array([[91, 1], [29, 0]])).plot(']}
    - mistake: Counts rounded
      about: seaborn's default format, which writes 141 as 1.4e+02
      code: |
        import seaborn as sns
        def save_confusion(truth, calls, title, path):
            sns.heatmap(confusion_matrix(truth, calls), annot=True).set_title(title)
            plt.savefig(path)
    - mistake: Cells misnamed
      about: cells named with the positives first
      code: |
        def save_confusion(truth, calls, title, path):
            drawn = ConfusionMatrixDisplay.from_predictions(truth, calls)
            for name, text in zip(["TP", "FN", "FP", "TN"], drawn.text_.ravel()):
                text.set_text(f"{name} {text.get_text()}")
            plt.title(title)
            plt.savefig(path)
    - {mistake: Axes mislabelled, about: both axes labelled as predictions, swap: [set_title(title), 'set(title=title, ylabel="Predicted")']}
    - {mistake: Axes mislabelled, about: labelled precision and recall, swap: [set_title(title), 'set(title=title, xlabel="Precision", ylabel="Recall")']}
    - {mistake: Axis label not recognised, held: true, about: labelled x and y, swap: [set_title(title), 'set(title=title, xlabel="x", ylabel="y")']}
  harmless:
    False → True: A colour bar is allowed.
    drop colorbar=False: A colour bar is allowed.
