"""A write that is sent twice counts once, and gets its first answer again.

A POST names its intent with the field `once` or the header `Idempotency-Key`.
"""
