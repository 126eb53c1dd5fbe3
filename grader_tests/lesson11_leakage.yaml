overlap:
  points: 1
  right:
    - 'def seen_share(train_groups, test_groups): return sum(g in set(train_groups) for g in test_groups) / len(test_groups)'
    - 'def seen_share(train_groups, test_groups): return pd.Series(test_groups).isin(train_groups).mean()'
  wrong:
    - {mistake: Arguments swapped, swap: ['isin(test_groups, train_groups)', 'isin(train_groups, test_groups)']}
    - {mistake: Groups counted in place of rows, swap: [isin(test_groups, isin(np.unique(test_groups)]}
future:
  points: 1
  right:
    - future_choice = "C"
    - future_choice = "(c)"
  wrong:
    - {mistake: Chose option a, code: future_choice = "a"}
    - {mistake: Chose option b, code: future_choice = "b"}
which_split:
  points: 1
  right:
    - split_choice = "B"
    - split_choice = "(b)"
  wrong:
    - {mistake: Chose option a, code: split_choice = "a"}
    - {mistake: Chose option c, code: split_choice = "c"}
