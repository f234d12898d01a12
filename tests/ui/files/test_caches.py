from hexjourney.caches import campaign_cache


def test_what_was_worked_out_for_a_campaign_goes_with_it(window, path):
    worked_out = []
    cached = campaign_cache(4)(worked_out.append)
    cached("outline")
    cached("outline")
    assert len(worked_out) == 1
    window.documents.open_path(path)
    cached("outline")
    assert len(worked_out) == 2
