"""What the service answers. The client's types are generated from this, comments too."""

from trio_game.service.replies.club import Club, Matched, Night
from trio_game.service.replies.play import Chat, Hello, News, Ok, Pong, Reaction, Refusal
from trio_game.tables.shapes import Screen

Message = Screen | Hello | Pong | Reaction | Chat | News | Ok | Refusal | Club | Matched | Night
