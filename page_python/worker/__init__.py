"""The Python side of both workers. It is packed with the interpreter, not with pycore."""
