"""Measures of the whole product, taken through the same requests as `newspath batch`."""
