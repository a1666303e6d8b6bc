# range 1 10, attempts 1
import random

score = 0
for turn in range(1, 6):
    number = random.randint(1, 10)
    while not (text := input(f"Round {turn}. Guess from 1 to 10: ")).isdecimal():
        print("Digits, please")
    score += int(text) == number
    print("Correct" if int(text) == number else "Wrong")
print("Score:", score)
