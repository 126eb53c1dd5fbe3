# ---
# jupyter:
#   fourcells: {order: 0, minutes: 2}
# ---

# %% [markdown]
# # Start here
#
# A model can be right 96 times in 100 and still be useless. This course shows you how to tell.
# **Part one** teaches you to count a classifier's mistakes, pick the score that fits a decision,
# and set a threshold from what each mistake costs. **Part two** uses real data. You will judge
# rankings and probabilities, say how sure a score is, find leaks, and check whom a model serves
# badly.
#
# Click the cell below and press **Shift+Enter**. It lists the course in order, with your progress.
# Come back and run it again whenever you like. It sees only notebooks in this folder, so in Colab
# it shows no progress.

# %%
import labkit

labkit.show_progress()

# %% [markdown]
# ## Where to begin
#
# - **You know lists and loops, but not pandas.** Do lesson 0, lesson 6 and lab 3. They take an hour
#   and need nothing else.
# - **You know a little pandas.** Go through the list from the top. Before an exam, `practice.ipynb`
#   gives you as many questions as you like.
# - **You know precision, recall and thresholds.** Read the reference page, and start at lesson 7.
#
# ## How a question works
#
# 1. Write your answer in the cell under the question, in place of the `...` or the `raise
#    NotImplementedError` line. Run that cell.
# 2. Run the **check** cell below it. It says whether the form or the value is wrong, and names the
#    likely cause.
# 3. If you are stuck, click **Hint 1** under the question. The second hint is inside the first. In
#    the lessons, a worked answer is inside the second.
#
# You can add cells anywhere to try things out. In graded work the grader also tries your functions
# on rows that you have not seen, so compute from the arguments and never type a result in.
#
# ## If something goes wrong
#
# | What you see | What to do |
# |---|---|
# | `NameError` | Put text in quotes, as in `"b"`, and check your spelling. If a cell above has not run, choose *Run*, *Run All Above Selected Cell*. |
# | `No module named 'labkit'` | Run the set-up cell at the top. If there is none, put the notebook back beside the `labkit` folder. |
# | A cell never ends | Press the square stop button in the toolbar. |
# | You deleted a cell | Press Esc and then Z. The grader restores any check that is missing. |
#
# Your progress is kept in the `progress` folder beside this notebook, and nowhere else. Colab
# empties its folders when you leave, but your answers stay in the notebook.
