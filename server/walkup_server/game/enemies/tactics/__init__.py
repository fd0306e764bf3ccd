"""What an alert enemy does: small named strategies, which its content record lists in order.

A tactic gets the player that the enemy can see, if any, and returns None when it does not apply.
It may use that, the enemy's own mind, and what the enemy has in sight: nothing else about players.
"""
