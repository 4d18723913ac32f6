async def test_a_commit_is_followed_by_a_scene_for_each_visible_step(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create", cards=["TS", "9D", "QH", "4C", "5S"])
    await ann.do("join", scenes=True)
    await ann.do("bet", amount=1000)
    ann.news.clear()
    await ann.do("stand")
    commit, message = ann.news
    assert (message["type"], message["table"], message["seq"]) == ("scenes", "t", commit["seq"])
    assert [scene["view"]["dealer_caption"] for scene in message["scenes"]] == ["shows 9", "13", "18", "18"]
