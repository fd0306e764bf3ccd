"""Buckets and quotas."""

from walkup_server.host.support.rate_limits import Bucket, Quota


def test_a_bucket_allows_a_burst_and_then_its_rate():
    now = [0]
    bucket = Bucket(60, 120, lambda: now[0])
    assert [bucket.take() for _ in range(122)][-3:] == [0, 1 / 60, 2 / 60]
    now[0] = 1000
    assert bucket.take(120) == 0 < bucket.take()


def test_a_quota_frees_up_as_its_window_passes_and_forgets_the_idle():
    now = [0]
    quota = Quota(2, 10, lambda: now[0])
    assert [quota.take("a"), quota.take("a"), quota.take("a"), quota.take("b")] == [0, 0, 10, 0]
    now[0] = 10
    assert quota.take("a") == 0
    quota.prune()
    assert len(quota) == 1
