# range 1 100, attempts 7
import random

secret = random.randint(1, 100)
print("I picked a number between 1 and 100. You have 7 tries.")
used = 0
while used < 7:
    try:
        guess = int(input("Your guess: "))
    except ValueError:
        print("Numbers only.")
        continue
    if guess < 1 or guess > 100:
        print("Stay in range.")
        continue
    used += 1
    if guess == secret:
        print(f"You got it in {used}!")
        break
    elif guess < secret:
        print("Too low.")
    else:
        print("Too high.")
else:
    print(f"Sorry, you lose. It was {secret}.")
