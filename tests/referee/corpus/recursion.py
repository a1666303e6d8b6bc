# range 1 100, attempts 7
from random import randint


def play(secret, attempt=1):
    if attempt > 7:
        print("No luck. The correct number was", secret)
        return
    text = input(f"Attempt {attempt}/7: ").strip()
    if not text.isdecimal() or not 1 <= int(text) <= 100:
        print("A whole number in range, please.")
        return play(secret, attempt)
    guess = int(text)
    if guess == secret:
        print("Spot on. Game over.")
        return
    print("Go higher!" if guess < secret else "Go lower!")
    play(secret, attempt + 1)


print("Guess my number (1-100)")
play(randint(1, 100))
