"""What the Windows bundle's programs run first. It is in the zip, and not in the wheel."""
