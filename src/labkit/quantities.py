"""The quantities that this course plots, and the wordings that name each in an axis label."""

from labkit.axis_labels import Quantity

_SHARE = "(share|fraction|proportion|percent|percentage|rate|ratio|frequency)"
_POSITIVE_SHARE = (
    rf"({_SHARE} (of )?(the )?(loans )?(that (are|were|went) )?(bad|positive|default)"
    rf"|(bad( loan)?|default) {_SHARE})"
)
_SPECIFICITY = r"specificity|spec\b|tnr\b|true neg\w*|recall (of|for|on) (the )?neg\w*"
_RECALL = r"recall|sensitivity|sens\b|tpr\b|true pos\w*"

# Only these words may come between, since "buyers among those flagged" is the precision.
_FLAGGED = (
    r"((who|that|which|are|were|we|get|correctly|wrongly|incorrectly) )*"
    r"(flagged|phoned|called|contacted|selected|predicted pos)"
)

FALSE_POSITIVE_RATE = Quantity(
    "the false positive rate",
    rf"false pos\w*|fpr\b|fp rate|fall ?out|false alarm|type (i|1) error"
    r"|fp (fp tn|tn fp)\b"
    rf"|one minus ({_SPECIFICITY})",
    rf"(negatives|non ?buyers) {_FLAGGED}",
)
TRUE_POSITIVE_RATE = Quantity(
    "the true positive rate",
    rf"{_RECALL}|tp rate|hit rate|detection rate|tp (tp fn|fn tp)\b",
    rf"(?<!non )(?<!false )(positives|buyers) ({_FLAGGED}|(\w+ ){{0,2}}(found|caught)|reached)",
)
METRICS = (
    FALSE_POSITIVE_RATE,
    TRUE_POSITIVE_RATE,
    Quantity("the specificity", rf"{_SPECIFICITY}|one minus (fpr\b|false pos\w*)"),
    Quantity("the false negative rate", rf"false neg\w*|fnr\b|miss rate|one minus ({_RECALL})"),
    Quantity("the precision", r"precision|ppv\b|positive predictive value|tp (tp fp|fp tp)\b"),
    Quantity("F1", r"f1\b"),
)
# "At each threshold" qualifies another quantity, so these match only at the start of a label.
_THRESHOLD = Quantity("the threshold", r"^(decision |score |probability )?(threshold|cut ?off)")
_ACCURACY = Quantity("the accuracy", "^accuracy")
ROC_ALTERNATIVES = (
    *METRICS,
    _THRESHOLD,
    _ACCURACY,
    Quantity("the AUC", r"^(roc )?auc\b"),
    Quantity("the score", "^(y |model |predicted )?(score|probability$)"),
)

MEAN_PROBABILITY = Quantity(
    "the mean predicted probability",
    rf"(predict|forecast|estimat|expect|model)\w*( {_POSITIVE_SHARE})?|pred\b|confidence"
    r"|(mean|average|avg) (prob|score)",
    r"prob|risk|score|mean p\b",
)
OBSERVED_SHARE = Quantity(
    "the observed share of positives",
    rf"(observed|actual|empirical|real)( (mean|average) prob)?|observ|{_POSITIVE_SHARE}"
    rf"|true ({_SHARE}|prob|outcome)|(prob|y) true|^true$",
    rf"^{_SHARE}$|^(relative frequency|(positive|event) rate|(of )?bad( loans)?$)|label|outcome",
)
RELIABILITY_ALTERNATIVES = (
    *METRICS,
    _THRESHOLD,
    Quantity("a count", r"^(number of|counts?\b|loans$)"),
    Quantity("the share of negatives", rf"((observed|actual) )?{_SHARE} (of )?(good|negative)"),
)

TRUE_CLASS = Quantity(
    "the true class",
    r"true (label|class|value|outcome|state|sale|diagnos|condition|[01]\b)|^true$|y true|truth"
    r"|truly|actual|real|observed|happened",
    r"^true\b|sold|sale|outcome|label|class|target|reference|diagnos|malignant",
)
PREDICTED_CLASS = Quantity(
    "the predicted class",
    r"predict|pred\b|call|flag|forecast|guess",
    r"model|classif|decision|output|said|says|rule|screen|test result|refer|alert|pick|warn",
)
MATRIX_ALTERNATIVES = (
    _THRESHOLD,
    _ACCURACY,
    # A metric can also qualify a class, as in "True label (rows give recall)".
    *(Quantity(metric.name, f"^(?:{metric.pattern})") for metric in METRICS),
)
