"""Other collections of problems become our YAML. Their code is parsed here, and runs only in the sandbox."""
