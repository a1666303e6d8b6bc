# range 1 100, attempts 10
from random import randint

print("I'm thinking of a number between 1 and 100.")
answer = randint(1, 100)
if input("Choose a difficulty. Type 'easy' or 'hard': ") == "easy":
    turns = 10
else:
    turns = 5
guess = 0
while guess != answer:
    print(f"You have {turns} attempts remaining to guess the number.")
    try:
        guess = int(input("Make a guess: "))
    except ValueError:
        continue
    if guess == answer:
        print(f"You got it! The answer was {answer}.")
    else:
        print("Too high." if guess > answer else "Too low.")
        turns -= 1
        if turns == 0:
            print("You've run out of guesses, you lose.")
            break
        print("Guess again.")
