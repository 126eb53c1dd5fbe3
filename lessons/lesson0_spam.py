# ---
# jupyter:
#   fourcells: {order: 10, minutes: 15}
# ---

# %% [markdown]
# # Lesson 0: A spam filter that scores 96% and is useless
#
# After this lesson you will be able to sort a filter's decisions into four kinds, and to use the
# counts to tell a useful filter from a useless one. You need only lists and loops.
#
# ## A filter that does nothing
#
# Here is a made-up month of mail: 1,000 messages, of which 40 are spam. `True` means spam.

# %%
from labkit import pictures

is_spam = [True] * 40 + [False] * 960

# %% [markdown]
# A filter **flags** the messages that it thinks are spam. A program that sorts things into groups
# like this is a **classifier**, and each group is a **class**. The class that we are looking for,
# here spam, is the **positive** class. The other is the **negative** class.
#
# A real filter reads **features**: facts about a message, such as its sender and its words. Our
# first filter is lazy. It reads nothing, and flags nothing.

# %%
lazy_flags = [False] * 1000

# %% [markdown]
# The obvious way to score a filter is **accuracy**: the share of its decisions that were right. A
# **share** is a part divided by the whole: 1 of 4 is a share of 0.25. `zip` walks through two lists
# side by side.


# %%
def accuracy(truth, flags):
    right = 0
    for spam, flagged in zip(truth, flags):
        if spam == flagged:
            right += 1
    return right / len(truth)


accuracy(is_spam, lazy_flags)

# %% [markdown]
# It scores 0.96, and every piece of spam still lands in your inbox. Spam is rare, so "not spam" is
# nearly always right. The score describes the mail and not the filter. Data in which one class is
# much rarer than the other is called **imbalanced**.
#
# Now a filter that really tries. Of the 40 spam messages it flags 30, and of the 960 good ones it
# wrongly flags 20.

# %%
real_flags = [True] * 30 + [False] * 10 + [True] * 20 + [False] * 940
accuracy(is_spam, real_flags)

# %% [markdown]
# 0.97 against 0.96. One filter stops three quarters of the spam, the other stops none, and accuracy
# can barely tell them apart.
#
# ## Four things can happen to a message
#
# A message is spam or it is not, and it is flagged or it is not. That makes four cases.
#
# | | not flagged | flagged |
# |---|---|---|
# | **good mail** | correct rejection | **false alarm** |
# | **spam** | **miss** | hit |
#
# This table is called the **confusion matrix**. Here it is for the real filter, with one mark for
# each message.

# %%
pictures.four_cells(is_spam, real_flags, names=["good mail", "spam"], plain=True)

# %% [markdown]
# Most of the marks are good mail that was rightly left alone. Everything that you care about
# happens in the other three cells. To count a cell, ask both questions of each message.


# %%
def count(truth, flags, spam, flagged):
    return list(zip(truth, flags)).count((spam, flagged))


hits = count(is_spam, real_flags, spam=True, flagged=True)
misses = count(is_spam, real_flags, spam=True, flagged=False)
false_alarms = count(is_spam, real_flags, spam=False, flagged=True)
hits, misses, false_alarms

# %% [markdown]
# 30 hits, 10 misses and 20 false alarms. The two mistakes are very different. A miss costs you a
# moment to delete. A false alarm may hide a job offer.
#
# In books and in interviews you will meet the formal names, and later lessons use them. *Positive*
# or *negative* is what the classifier **predicted**. *True* or *false* says whether it was right.
#
# | Plain name | Formal name | Short |
# |---|---|---|
# | hit | true positive | TP |
# | false alarm | false positive | FP |
# | miss | false negative | FN |
# | correct rejection | true negative | TN |
#
# ## Pitfall: one score for two mistakes
#
# Here is another filter. It catches all the spam, and it raises 30 false alarms.

# %%
eager_flags = [True] * 40 + [True] * 30 + [False] * 930
accuracy(is_spam, eager_flags)

# %% [markdown]
# Again 0.97. Accuracy adds misses and false alarms together, so it cannot say which kind you are
# getting. Two mistakes need two scores.
#
# ## Precision: can I trust a flag?
#
# **Precision** is the share of the *flagged* messages that were spam. False alarms pull it down.
#
# $$\text{precision} = \frac{TP}{TP + FP}$$

# %%
pictures.four_cells(is_spam, real_flags, names=["good mail", "spam"], plain=True, shade="precision")
hits / (hits + false_alarms)

# %% [markdown]
# Of the 50 messages in the junk folder, 30 belong there: a precision of 0.6.
#
# ## Recall: how much of the spam is caught?
#
# **Recall** is the share of the *spam* that was flagged. Misses pull it down.
#
# $$\text{recall} = \frac{TP}{TP + FN}$$

# %%
pictures.four_cells(is_spam, real_flags, names=["good mail", "spam"], plain=True, shade="recall")
hits / (hits + misses)

# %% [markdown]
# Of the 40 spam messages, 30 were caught: a recall of 0.75. The lazy filter's recall is 0, which
# exposes it at once.
#
# And the lazy filter's precision? It flagged nothing, so that would be 0 divided by 0. The ratio is
# **undefined**, and Python has a value that says so: `nan`, for "not a number".

# %%
float("nan")

# %% [markdown]
# If the denominator is 0, report `nan`. A 0 would say that the filter's flags were all wrong, but
# it made none.
#
# ## False positive rate: how much good mail is lost?
#
# The **false positive rate** is the share of the *good mail* that was flagged.
#
# $$\text{false positive rate} = \frac{FP}{FP + TN}$$

# %%
round(false_alarms / is_spam.count(False), 3)

# %% [markdown]
# 20 of the 960 good messages were lost: a rate of 0.021.
#
# ## Pitfall: which corner holds the hits?
#
# Many books put spam first, so that the hits are at the top left. scikit-learn, the library that
# this course uses, puts `False` first.

# %%
from sklearn.metrics import confusion_matrix

print(confusion_matrix(is_spam, real_flags))

# %% [markdown]
# The 30 hits are at the **bottom right**, as in our pictures. Someone who expects the other layout
# would read 940 as the spam that was caught. Always read the labels before the numbers.
#
# scikit-learn can also do the counting and dividing for you. Its functions take the true labels
# first, and then the predictions.

# %%
from sklearn.metrics import precision_score, recall_score

print(precision_score(is_spam, real_flags), recall_score(is_spam, real_flags))

# %% [markdown]
# These are the 0.6 and 0.75 that we worked out by hand.
#
# ## What to remember
#
# - When one class is rare, doing nothing gets a high accuracy.
# - Precision is about the flags, and falls with false alarms. Recall is about the spam, and falls
#   with misses.
#
# ## Practice

# %% [markdown] question="lost_mail" points=1 lesson=0 topic="which ratio shows lost mail"
# Write `lost_mail(truth, flags)`. Given two lists of `True` and `False`, it returns how many good
# messages were flagged.
#
# `lost_mail([True, False, False, True], [True, True, True, False])` is `2`.
#
# Hint: Which of the four cells holds good mail that was flagged?
#
# Hint: Copy the loop in `accuracy`. Count a message when it is `flagged and not spam`, and return
# the count.


# %%
def lost_mail(truth, flags):
    ### BEGIN SOLUTION
    lost = 0
    for spam, flagged in zip(truth, flags):
        if flagged and not spam:
            lost += 1
    return lost
    ### END SOLUTION


# %% [markdown] question="never_looks" points=1 lesson=0 topic="accuracy of a constant rule"
# You never look in your junk folder, and you are afraid of losing a real message. Which score
# should you watch? Set `junk_choice` to a letter in quotes, such as `"a"`.
#
# - (a) accuracy
# - (b) recall
# - (c) precision
# - (d) the false positive rate
#
# Hint: Is a lost real message a miss or a false alarm?
#
# Hint: It is a false alarm. Which score divides the false alarms by all your good mail?

# %%
junk_choice = ...
### BEGIN SOLUTION
junk_choice = "d"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - Google's Machine Learning Crash Course: [Thresholds and the confusion
#   matrix](https://developers.google.com/machine-learning/crash-course/classification/thresholding)
# - StatQuest's video "Machine Learning Fundamentals: The Confusion Matrix"
#
# **Next:** lesson 6 if you are taking the one-hour class, and otherwise lesson 1.
