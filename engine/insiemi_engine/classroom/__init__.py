"""Classes, lessons in progress and reports."""
