"""The usual learners for tables."""

from sklearn.model_selection import GridSearchCV, KFold
from sklearn.svm import SVC, SVR

from timing import cores


def tuned_svm(task: str, inputs: int) -> GridSearchCV:
    """Five costs by five widths, on three folds. It expects standardised inputs and numeric targets."""
    grid = {"C": [0.1, 1, 10, 100, 1000], "gamma": [width / inputs for width in (0.03, 0.1, 0.3, 1, 3)]}
    machine = SVR() if task == "regression" else SVC()
    return GridSearchCV(machine, grid, cv=KFold(3, shuffle=True, random_state=0), n_jobs=cores())
