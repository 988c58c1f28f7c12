import asyncio

from games.delivery import memory_layer


def test_a_socket_that_reads_nothing_is_dropped_but_not_looked_for_at_each_frame(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(memory_layer, "monotonic", lambda: now[0])
    layer = memory_layer.MemoryLayer(expiry=-1)

    async def scene():
        await layer.group_add("table", "deaf")
        for _ in range(3):
            await layer.group_send("table", {"type": "frame"})
        assert "deaf" in layer.groups["table"]
        now[0] += 1
        await layer.group_send("table", {"type": "frame"})
        assert "deaf" not in layer.groups["table"]

    asyncio.run(scene())
