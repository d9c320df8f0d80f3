"""What runs in the template process and its children.

The template imports this folder as a package of its own, so it uses relative imports and the standard library only.
"""
