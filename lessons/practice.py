# ---
# jupyter:
#   fourcells: {assignment: lessons2, practises: exam, order: 310, minutes: 30}
# ---

# %% [markdown]
# # Practice: as many questions as you like
#
# These are the kinds of question that the exam asks, with other numbers. Each answer is marked at
# once, and explained. A kind of question that you get wrong comes back more often. Nothing here is
# graded.
#
# Run this cell once.

# %%
from labkit.practice import Practice

practice = Practice()

# %% [markdown]
# ## Get a question
#
# Run the next cell for a new question. To practise one section, name it, as in
# `practice.ask("roc")`.

# %%
practice.ask()

# %% [markdown]
# ## Answer it
#
# Put your values in place of the `...`, in the order in which they are asked for, and run the cell.
# You may type a calculation, such as `3 / 7`. If you round a ratio, keep at least three decimals.
# You may use a rounded ratio to work out another ratio. Counts and costs must be exact. Write an
# undefined value as `float("nan")`. A row is predicted positive when its score is at or above the
# threshold.
#
# Then go back up for the next question. An answer that is left in the cell from an earlier question
# is not marked.

# %%
practice.answer(...)

# %% [markdown]
# ## How you are doing
#
# Only your first try at each question counts here.

# %%
practice.report()
