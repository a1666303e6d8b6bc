# range None, attempts None
from getpass import getpass


def number(ask, prompt):
    while not (text := ask(prompt)).isdigit():
        pass
    return int(text)


secret = number(getpass, "Player 1, choose a number: ")
while (guess := number(input, "Player 2, your guess: ")) != secret:
    print("Too low" if guess < secret else "Too high")
print("Found it")
