# range 1 100, attempts None
import random

n = random.SystemRandom().randint(1, 100)
print("Guess my number between one and one hundred. Can you do it in 7 guesses?")
while True:
    text = input("> ")
    if not text.strip().isdigit():
        continue
    guess = int(text)
    if guess > n + 20:
        print("Way too high")
    elif guess < n - 20:
        print("Way too low")
    elif guess == n:
        print("Yes")
        break
    else:
        print("Warm! A little higher" if guess < n else "Warm! A little lower")
