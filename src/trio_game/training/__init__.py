"""Training `expert` by self-play: what `trio train` runs. Private to this package.

- Scores start as `counter`'s, so no imitation is needed.
- `practice.py` has the shares of the setups and of the rivals. Most games have four players, and
  most rivals are `counter`s. Others are the learner, its earlier selves, and players who forget.
- A critic, which is not shipped, sees the true deal and learns each side's chance to win by
  TD(0.87). The policy is the bot's own compiled function, and a test checks that it scores alike in
  training and in play.
- The critic values the position after each plausible reveal, and the scores are trained towards
  those values. A policy gradient on the move made corrects the critic's errors.
- The reader is trained apart from the policy, to make the true deal likely.
- Some steps are the judge's, at tables of every level: see `judging.py`.
- The optimiser is SOAP. The final weights average about the last tenth of the steps.
"""
