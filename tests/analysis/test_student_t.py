import pytest
from scipy.special import stdtrit

from splendor.analysis.student_t import t_quantile


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 9, 30, 201, 5000])
def test_the_quantiles_are_those_of_scipy(degrees):
    for probability in (0.01, 0.5, 0.6, 0.975, 0.999, 0.99999):
        expected = pytest.approx(stdtrit(degrees, probability), rel=1e-7, abs=1e-12)
        assert t_quantile(degrees, probability) == expected
