"""Charts and index plays of one's own, as people publish them and spreadsheets save them."""
