draw:
  points: 1
  right:
    - |
      def save_matrix(truth, calls, path):
          plt.figure(figsize=(5, 4), dpi=150)
          ConfusionMatrixDisplay(confusion_matrix(truth, calls)).plot(ax=plt.gca(), cmap="gray")
          plt.savefig(path, bbox_inches="tight")
          plt.show()
    - |
      def save_matrix(truth, calls, path):
          shown = ConfusionMatrixDisplay.from_predictions(truth, calls)
          shown.figure_.set_size_inches(5, 4)
          with open(path, "wb") as file:
              shown.figure_.savefig(file, dpi=150)
  wrong:
    - {mistake: Transposed matrix, swap: ['(truth, calls, ax', '(calls, truth, ax']}
    - {mistake: Figure not saved, swap: [savefig(path, savefig('confusion.png']}
    - {mistake: Wrong resolution, swap: [', dpi=150', '']}
    - {mistake: Wrong figure size, swap: ['figsize=(5, 4), ', '']}
  harmless:
    drop layout='constrained': Only the margins change.
read_matrix:
  points: 1
  right:
    - matrix_choice = "A"
    - matrix_choice = "(a) "
  wrong:
    - {mistake: Chose option b, code: matrix_choice = "b"}
    - {mistake: Chose option c, code: matrix_choice = "c"}
