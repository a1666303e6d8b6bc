# range 1 10, attempts 3
import random
import sys


def ask(prompt):
    sys.stdout.write(prompt)
    text = sys.stdin.readline().strip()
    return int(text) if text.isdigit() else ask("A number: ")


numbers = list(range(1, 11))
pick = random.sample(numbers, 1)[0]
guess = ask("Three guesses. From 1 to 10: ")
for _ in range(2):
    if guess == pick:
        break
    guess = ask("It's higher: " if guess < pick else "It's lower: ")
print("You win" if guess == pick else f"You lose, the correct one is {pick}")
