from mljudge.services.history import pack, unpack


def test_a_stored_report_is_read_back_as_it_was(judge, hinge):
    stopping_early = "def svm_hinge_loss(*_, **__):\n    return bytes(1 << 33)\n"
    for code in (hinge.solution, hinge.mistakes[0].code, stopping_early, "def ("):
        report = judge.submit(hinge, code)
        assert "Hidden case" not in pack(report)
        assert unpack(pack(report)) == report
