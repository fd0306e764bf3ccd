"""What an alert enemy does: small named strategies, which its content record lists in order.

A tactic gets the player that the enemy can see, if any. It changes nothing and rolls no dice, but
returns a `Plan`, or None when it does not apply, so that the plan can be shown before it is done.
It may use that player, the enemy's own mind and squad, and what the enemy has in sight.
"""
