"""An online rummy table on loopback. From the top of the checkout, run:

    pip install . fastapi uvicorn websockets
    python -m examples.online_table

game.py is all that the server knows of rummy. table.py seats people and runs the turn clock,
store.py keeps tables in SQLite, server.py speaks HTTP and WebSockets, and page/ is the client.
"""  # noqa: D415
