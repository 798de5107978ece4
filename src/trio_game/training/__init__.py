"""Training `expert` by self-play: what `trio train` runs. Private to this package.

- Scores start as `counter`'s, so no imitation is needed.
- Each rival is `counter` (68%), the learner (20%), one of eight earlier selves (6%), or a `counter`
  that makes any hopeful reveal half the time (6%).
- Most games have four players, and from step 3,800 most are Spicy. Six-player games are slow, and
  make up under 1%.
- A critic, which is not shipped, sees the true deal and learns each side's chance to win by
  TD(0.87). The policy is the bot's own compiled function, and a test checks that it scores alike in
  training and in play.
- The critic values the position after each plausible reveal, and the scores are trained towards
  those values. A policy gradient on the move made corrects the critic's errors. The small network
  is trained to predict the true end cards.
- The optimiser is SOAP. The final weights average about the last tenth of the steps.
"""
