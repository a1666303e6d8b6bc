# range 1 6, attempts 1
import random

while True:
    text = input("Guess the die, 1 to 6: ")
    if text == "q":
        break
    if not text.isdigit():
        continue
    roll = random.randint(1, 6)
    print("Lucky!" if int(text) == roll else f"No, it was {roll}.")
