"""The game AI, which ``coach`` and ``bots`` present.

A call to ``advise`` runs ``search.rank``. That reads the ``log``, judges the ``rival``, forms a
``belief`` about the hidden cards, picks moves by a ``prior``, runs ``playouts`` of each under a
``policy``, and turns their scores into match ``equity``. Then ``reasons`` says why, and
``certainty`` which chances are proved. The fitted numbers are in ``weights``, and the inner loops
in ``kernels``.

Games with wild cards, copies or needs have only ``wild_play``, which plays by ``nearness``.
"""
