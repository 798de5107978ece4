"""What a club needs: ratings, listed tables, matching, nights and shared deals."""
