def test_repeated_commands_get_one_notice_a_minute(harness, members):
    for member in members * 6:
        member.send_all("/round", "/help")
    assert len(harness.list_sent_messages()) == 3  # the round, the help and one refusal
    harness.advance_time(59)
    assert members[0].send("/help").responses == []
    harness.advance_time(1)
    assert len(members[0].send("/help").responses) == 1
