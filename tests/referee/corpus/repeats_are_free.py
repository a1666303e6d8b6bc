# range 1 10, attempts 5
import random
from datetime import datetime

print(datetime.now(), "- pick from [1, 10]. Maximum 5 attempts.")
secret, seen = str(random.randint(1, 10)), set()
while len(seen) < 5:
    text = input("Guess: ")
    if not text.isdigit() or text in seen:
        print("Try something else.")
    elif text == secret:
        print("Bingo")
        break
    else:
        seen.add(text)
        print(
            f"{text} is lower than the secret"
            if int(text) < int(secret)
            else f"{text} is higher than the secret"
        )
again = input("Play again? (y/n) ")
if again == "y":
    print("Run me again, then.")
