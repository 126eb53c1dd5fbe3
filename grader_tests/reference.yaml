balanced:
  points: 1
  right:
    - 'def balanced_from(tn, fp, fn, tp): return np.mean([tp / (fn + tp), tn / (fp + tn)])'
    - 'def balanced_from(tn, fp, fn, tp): return 1 - fp / (tn + fp) / 2 - fn / (fn + tp) / 2'
  wrong:
    - {mistake: Plain accuracy in place of balanced, code: 'def balanced_from(tn, fp, fn, tp): return (tn + tp) / (tn + fp + fn + tp)', about: the diagonal over the total}
    - {mistake: Argument ignored, about: pasted number, code: 'def balanced_from(tn, fp, fn, tp): return 0.502'}
