class SandboxError(Exception):
    """The sandbox itself failed. Nothing that the code inside does can cause one."""
