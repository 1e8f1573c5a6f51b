"""Values as plain data and JSON, and back. It needs cattrs, so it is loaded on first use.

``api`` has the public calls, and ``envelope`` the header that every record starts with. Each kind
of record has a file with its shape, its writer and its loader: ``matches``, ``pads``,
``transcripts``, ``states`` and ``views``. ``values`` has the shapes of the things inside them.

To add a field to a record, put it in the shape and use it in the loader. It is written from the
value's attribute of that name, and the schema follows. Then give older records a value for it, in
a new step in ``upgrades``.
"""
