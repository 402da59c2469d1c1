"""What every learned check does: propose candidates, score their features, and select the best."""
