"""What tests, benchmarks and the screenshot script drive the product with."""
