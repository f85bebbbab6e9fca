"""Typed moves, from text to table.

`labels` puts a typed label of a button into English.
`lexer` makes tokens, `ambiguity` lists each meaning of a doubtful one, and `parser` with
`arguments` makes an `Intent`. `resolver` finds the moves that it could mean in the position, its
*readings*; `readings` weighs them, and `play` plays the one or asks which.
"""
