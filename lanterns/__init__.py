"""Square Lanterns: choose numbers whose product is a perfect square."""
