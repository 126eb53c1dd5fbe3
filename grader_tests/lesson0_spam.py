from grader_tests.cases import counted, pairs
from labkit.comparison import Comparison
from labkit.practices import Choice
from labkit.verdict import Mistake

COUNTED_MISSES = Mistake(
    "False positives and false negatives swapped",
    "You counted spam that got through, not good mail that was lost.",
)
EARLY_RETURN = Mistake(
    "Loop ends early", "Your loop stops too soon. A `return` inside a loop ends it at once."
)
COUNTED_BOTH = Mistake(
    "Both mistakes counted", "You counted every wrong decision. Only one kind loses good mail."
)

test_lost_mail = Comparison(
    "lost_mail",
    lambda chance: [(t.tolist(), p.tolist()) for t, p in pairs(chance, lambda counts: True)],
    lambda t, p: counted(t, p).fp,
    mistakes=[
        (COUNTED_MISSES, lambda t, p: counted(t, p).fn),
        (COUNTED_BOTH, lambda t, p: counted(t, p).fn + counted(t, p).fp),
        (EARLY_RETURN, lambda t, p: counted(t[:1], p[:1]).fp),
    ],
    example=([True, False, False, True], [True, True, True, False]),
    shown=12,
)


check_never_looks = Choice(
    "junk_choice",
    "cd",
    {
        "a": "Accuracy mixes lost mail with missed spam, and is swamped by the easy cases.",
        "b": "Recall looks only at the spam. Flagging everything would make it perfect.",
        "c": "Each lost message lowers precision. But more spam raises it, so (d) is better.",
        "d": "The false positive rate is exactly the share of your good mail that is lost.",
    },
)
